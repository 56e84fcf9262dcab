import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A right solution to course 2. The tests plant faults in it by replacing pieces of its text. */
public class Maze {
    private static final int[][] STEPS = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    private final Random random = new Random();
    private int[][] tiles;

    public Maze(int n) {
        generate(n);
    }

    public Maze(String file) {
        try {
            read(file);
        } catch (MazeFormatException e) {
            System.err.println("Bad file: " + e.getMessage());
            generate(11);
        }
    }

    private void generate(int n) {
        tiles = new int[n][n];
        for (int row = 0; row < n; row++) {
            for (int col = 0; col < n; col++) {
                tiles[row][col] = row % 2 | col % 2;
            }
        }
        if (n % 2 == 0) {
            int coin = random.nextInt(2);
            tiles[n - 1][n - 1] = tiles[n - 1 - coin][n - 2 + coin] = 0;
        }
        List<int[]> walls = new ArrayList<>();
        for (int row = 0; row < n; row++) {
            for (int col = 0; col < n; col++) {
                if (tiles[row][col] == 1) {
                    walls.add(new int[] {row, col});
                }
            }
        }
        Collections.shuffle(walls, random);
        algorithmB(walls, n);
    }

    private void algorithmA(List<int[]> walls, int n) {
        for (int[] wall : walls.subList(0, walls.size() / 2)) {
            tiles[wall[0]][wall[1]] = 0;
        }
    }

    private void algorithmB(List<int[]> walls, int n) {
        int[] parent = new int[n * n];
        java.util.Arrays.setAll(parent, tile -> tile);
        for (int[] wall : walls) {
            int row = wall[0], col = wall[1], down = row % 2, right = col % 2;
            if (down != right && row + down < n && col + right < n) {
                int one = find(parent, (row - down) * n + col - right);
                int other = find(parent, (row + down) * n + col + right);
                if (one != other) {
                    parent[one] = other;
                    tiles[row][col] = 0;
                }
            }
        }
    }

    private static int find(int[] parent, int tile) {
        while (parent[tile] != tile) {
            tile = parent[tile] = parent[parent[tile]];
        }
        return tile;
    }

    public void read(String file) throws MazeFormatException {
        try {
            String[] words = Files.readString(Path.of(file)).replace("\uFEFF", "").trim().split("\\s+");
            int n = Integer.parseInt(words[0]);
            if (n < 1 || words.length != 1 + n * n) {
                throw new MazeFormatException("wrong number of values");
            }
            int[][] fresh = new int[n][n];
            for (int at = 0; at < n * n; at++) {
                if (!words[at + 1].matches("[01]")) {
                    throw new MazeFormatException("not 0 or 1: " + words[at + 1]);
                }
                fresh[at / n][at % n] = Integer.parseInt(words[at + 1]);
            }
            tiles = fresh;
        } catch (IOException | NumberFormatException e) {
            throw new MazeFormatException(e.toString());
        }
    }

    public void write(String file) throws IOException {
        try (PrintWriter out = new PrintWriter(file)) {
            out.println(tiles.length);
            out.print(text(tiles));
        }
    }

    public boolean solve() {
        int[][] marked = new int[tiles.length][];
        java.util.Arrays.setAll(marked, row -> tiles[row].clone());
        boolean found = explore(marked, new boolean[tiles.length][tiles.length], 0, 0);
        if (found) {
            System.out.print(text(marked));
        }
        return found;
    }

    private boolean explore(int[][] marked, boolean[][] seen, int row, int col) {
        int last = tiles.length - 1;
        if (row < 0 || col < 0 || row > last || col > last || seen[row][col] || marked[row][col] == 1) {
            return false;
        }
        seen[row][col] = true;
        marked[row][col] = 2;
        if (row == last && col == last) {
            return true;
        }
        for (int[] step : STEPS) {
            if (explore(marked, seen, row + step[0], col + step[1])) {
                return true;
            }
        }
        marked[row][col] = 0;
        return false;
    }

    @Override
    public String toString() {
        return text(tiles);
    }

    private static String text(int[][] rows) {
        StringBuilder text = new StringBuilder();
        for (int[] row : rows) {
            for (int tile : row) {
                text.append(tile).append(' ');
            }
            text.append('\n');
        }
        return text.toString();
    }
}
