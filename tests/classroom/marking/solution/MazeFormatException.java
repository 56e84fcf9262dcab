public class MazeFormatException extends Exception {
    public MazeFormatException(String message) {
        super(message);
    }
}
