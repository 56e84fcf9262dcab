import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Calls the methods of a submission to course 2, and records what they do.
 *
 * <pre>java -cp KIT Driver SUBMISSION KIT/students/NAME [SECONDS]</pre>
 *
 * This runs a student's code with all your rights, so run it in a sandbox. It compiles the Maze.java
 * in SUBMISSION, makes the calls of the student's calls.txt, and writes record.json beside that file.
 * The calls run in a second process, which is replaced when one of them hangs or ends it.
 * driver.py does the same for Python.
 */
public final class Driver {
    static final String USAGE = "usage: java -cp KIT Driver SUBMISSION KIT/students/NAME [SECONDS]";
    static final int KEPT_BYTES = 16_000; // Of each text that a call prints, writes or returns.
    static final int MOST_HANGS = 4; // A method that has only ever hung is then called no more.
    static final double SECONDS_TO_START = 60;
    static final String REPLY = "mazewalk-reply "; // Tells a reply from what the JVM itself prints.

    public static void main(String[] args) throws Exception {
        if (args.length == 5 && args[0].equals("--worker")) {
            new Worker(Path.of(args[1]), args[2], Path.of(args[3]), Path.of(args[4])).serve();
        }
        if (args.length < 2 || args.length > 3 || (args.length == 3 && !isSeconds(args[2]))) {
            fail(USAGE);
        }
        Path student = Path.of(args[1]).toAbsolutePath();
        if (!Files.isRegularFile(student.resolve("calls.txt"))) {
            fail(args[1] + " has no calls.txt, so it is no student's folder of a kit\n" + USAGE);
        }
        if (ToolProvider.getSystemJavaCompiler() == null) {
            fail("this Java has no compiler; install a JDK");
        }
        List<String> plan = Files.readAllLines(student.resolve("calls.txt"));
        Files.deleteIfExists(student.resolve("record.json"));
        Path scratch = Files.createTempDirectory("mazewalk");
        Supervisor supervisor = new Supervisor(student, scratch, args.length == 3 ? args[2] : "5");
        try {
            String problem = supervisor.compile(Path.of(args[0]));
            List<String> cases = new ArrayList<>();
            for (String line : problem == null ? plan.subList(1, plan.size()) : List.<String>of()) {
                String[] parts = line.split(": ");
                cases.add(quote(parts[0]) + ": " + supervisor.runCase(parts[1].split(", ")));
            }
            // The submission may have left a pipe or a link under the record's name.
            Path draft = Files.writeString(scratch.resolve("record-" + System.nanoTime()),
                "{\"format\": \"mazewalk-record\", \"version\": 1, \"mazes\": " + quote(plan.get(0))
                + ", \"problem\": " + quote(problem)
                + ", \"cases\": {\n" + String.join(",\n", cases) + "\n}}\n");
            Files.move(draft, student.resolve("record.json"), StandardCopyOption.REPLACE_EXISTING);
        } finally {
            supervisor.stop();
            try (Stream<Path> files = Files.walk(scratch)) {
                files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
            }
        }
    }

    static boolean isSeconds(String text) {
        return text.matches("\\d{1,5}(\\.\\d+)?") && Double.parseDouble(text) > 0;
    }

    static void fail(String message) {
        System.err.println("error: " + message);
        System.exit(2);
    }

    /** Spells a text as JSON, in ASCII. */
    static String quote(String text) {
        if (text == null) {
            return "null";
        }
        StringBuilder json = new StringBuilder("\"");
        for (char c : text.substring(0, Math.min(text.length(), KEPT_BYTES)).toCharArray()) {
            if (c == '\n') {
                json.append("\\n");
            } else if (c < ' ' || c > '~' || c == '"' || c == '\\') {
                json.append("\\u").append(Integer.toHexString(0x10000 | c), 1, 5);
            } else {
                json.append(c);
            }
        }
        return json.append('"').toString();
    }

    /** Compiles the submission, sends calls to a worker, and replaces a worker that is lost. */
    static final class Supervisor {
        final Path student;
        final Path scratch;
        final double seconds;
        final Map<String, Integer> hangs = new HashMap<>();
        final Set<String> answered = new HashSet<>();
        String className;
        String ownClasses = System.getProperty("java.class.path");
        Process worker;
        BlockingQueue<String> replies;

        Supervisor(Path student, Path scratch, String seconds) {
            this.student = student;
            this.scratch = scratch;
            this.seconds = Double.parseDouble(seconds);
        }

        /** Returns why the submission cannot be run, or null. */
        String compile(Path submission) throws IOException {
            if (!Files.exists(submission)) {
                return "nothing was handed in";
            }
            List<Path> sources;
            try (Stream<Path> files = Files.walk(submission.toRealPath())) {
                // An archive from macOS has a file of attributes, ._Maze.java, beside each source.
                sources = files.filter(Files::isRegularFile)
                    .filter(file -> file.getFileName().toString().matches("[^.].*\\.java"))
                    .sorted(Comparator.comparing(Path::getNameCount).thenComparing(Path::toString))
                    .collect(Collectors.toList());
            }
            Path maze = sources.stream().filter(f -> f.endsWith("Maze.java")).findFirst().orElse(null);
            if (maze == null) {
                return "the submission has no Maze.java";
            }
            Matcher named = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)\\s*;").matcher(read(maze));
            className = named.find() ? named.group(1) + ".Maze" : "Maze";
            String launched = System.getProperty("jdk.launcher.sourcefile");
            if (launched != null) { // Started as "java Driver.java", so there are no class files yet.
                ownClasses = Files.createDirectory(scratch.resolve("driver")).toString();
                ToolProvider.getSystemJavaCompiler().run(null, null, null, "-d", ownClasses, launched);
            }
            // Maze and what it uses come first, so that a broken test or demo costs nothing here.
            String errors = javac(List.of(maze), maze.getParent(), "UTF-8");
            List<Path> untested = new ArrayList<>();
            for (Path source : sources) {
                if (!read(source).contains("junit")) {
                    untested.add(source);
                }
            }
            if (errors == null || javac(untested, maze.getParent(), "ISO-8859-1") == null) {
                return null;
            }
            return "it does not compile: " + errors.replace(maze.getParent() + File.separator, "");
        }

        static String read(Path source) throws IOException {
            return Files.readString(source, StandardCharsets.ISO_8859_1);
        }

        /** Returns the compiler's errors, or null. */
        String javac(List<Path> sources, Path folder, String encoding) throws IOException {
            String classes = Files.createDirectories(scratch.resolve("classes")).toString();
            List<String> arguments = new ArrayList<>(List.of("-proc:none", "-nowarn", "-d", classes,
                "-cp", classes, "-sourcepath", folder.toString(), "-encoding", encoding));
            sources.forEach(source -> arguments.add(source.toString()));
            ByteArrayOutputStream errors = new ByteArrayOutputStream();
            JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
            int status = compiler.run(null, errors, errors, arguments.toArray(new String[0]));
            return status == 0 ? null : errors.toString();
        }

        /** Makes the calls on one object. If one is lost, begins again without its method. */
        String runCase(String[] calls) throws Exception {
            Map<Integer, String> lost = new HashMap<>();
            Set<String> avoided = new HashSet<>();
            List<String> results = new ArrayList<>();
            while (results.size() < calls.length) {
                int at = results.size();
                if (at == 0 && !ask("begin", SECONDS_TO_START).startsWith(REPLY)) {
                    throw new IOException("cannot start a second Java process");
                }
                String method = calls[at].split(" ")[0];
                int hung = hangs.getOrDefault(method, 0);
                if (lost.containsKey(at) || avoided.contains(method + at)) {
                    results.add(outcome(lost.getOrDefault(at, "skipped")));
                } else if (hung >= MOST_HANGS && !answered.contains(method)) {
                    results.add(outcome("timeout"));
                } else {
                    // A method that has hung once gets less time, or a loop would cost minutes.
                    String reply = ask(calls[at], hung > 0 ? seconds / 5 : seconds);
                    if (reply.startsWith(REPLY)) {
                        answered.add(method);
                        results.add(reply.substring(REPLY.length()));
                    } else {
                        hangs.merge(method, reply.equals("timeout") ? 1 : 0, Integer::sum);
                        lost.put(at, reply);
                        for (int later = at + 1; later < calls.length; later++) {
                            avoided.add(method + later);
                        }
                        results.clear();
                    }
                }
            }
            return "[" + String.join(", ", results) + "]";
        }

        static String outcome(String word) {
            return "{\"outcome\": " + quote(word) + "}";
        }

        /** Returns the worker's reply, or else "timeout" or "exited". */
        String ask(String call, double limit) throws IOException, InterruptedException {
            if (worker == null) {
                start();
            }
            String reply = "exited";
            try {
                worker.getOutputStream().write((call + "\n").getBytes(StandardCharsets.UTF_8));
                worker.getOutputStream().flush();
                reply = replies.poll((long) (limit * 1000), TimeUnit.MILLISECONDS);
            } catch (IOException gone) {
                // A thread that an earlier call left behind has ended the worker.
            }
            if (reply == null || !reply.startsWith(REPLY)) {
                stop();
            }
            return reply == null ? "timeout" : reply;
        }

        void start() throws IOException {
            String path = Stream.of(ownClasses.split(File.pathSeparator, -1))
                .map(entry -> Path.of(entry).toAbsolutePath().toString())
                .collect(Collectors.joining(File.pathSeparator));
            Path work = Files.createDirectories(scratch.resolve("work"));
            Process process = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-Xmx256m", "-Xss16m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1",
                    "-Dfile.encoding=UTF-8", "-Djava.awt.headless=true", "-cp", path, "Driver",
                    "--worker", scratch.resolve("classes").toString(), className,
                    student.resolve("mazes").toString(), work.toString())
                .directory(work.toFile()).redirectError(ProcessBuilder.Redirect.DISCARD).start();
            BlockingQueue<String> queue = new LinkedBlockingQueue<>();
            Thread listener = new Thread(() -> {
                try {
                    new BufferedReader(new InputStreamReader(process.getInputStream())).lines()
                        .filter(line -> line.startsWith(REPLY)).forEach(queue::add);
                } catch (java.io.UncheckedIOException stopped) {
                    // Stopping the worker closes the stream.
                }
                queue.add("exited");
            });
            listener.setDaemon(true);
            listener.start();
            worker = process;
            replies = queue;
        }

        void stop() throws InterruptedException {
            if (worker != null) {
                worker.descendants().forEach(ProcessHandle::destroyForcibly);
                worker.destroyForcibly().waitFor();
                worker = null;
            }
        }
    }

    /** Keeps the end of what is printed, where a solution follows any debugging output. */
    static final class Tail extends OutputStream {
        final byte[] ring = new byte[KEPT_BYTES];
        long count;

        @Override
        public synchronized void write(int value) {
            ring[(int) (count++ % KEPT_BYTES)] = (byte) value;
        }

        synchronized String take() {
            ByteArrayOutputStream kept = new ByteArrayOutputStream();
            for (long at = Math.max(0, count - KEPT_BYTES); at < count; at++) {
                kept.write(ring[(int) (at % KEPT_BYTES)]);
            }
            count = 0;
            return kept.toString(StandardCharsets.UTF_8);
        }
    }

    /** Makes one call for each line of its input, and replies with a line of JSON. */
    static final class Worker {
        final Path classes;
        final String className;
        final Path mazes;
        final Path work;
        final Tail printed = new Tail();
        final Tail errors = new Tail();
        ClassLoader loader;
        Path folder;
        Object maze;

        Worker(Path classes, String className, Path mazes, Path work) {
            this.classes = classes;
            this.className = className;
            this.mazes = mazes;
            this.work = work;
        }

        void serve() throws IOException {
            ProcessHandle.current().parent()
                .ifPresent(parent -> parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1)));
            BufferedReader calls = new BufferedReader(new InputStreamReader(System.in));
            PrintStream replies = System.out;
            System.setIn(InputStream.nullInputStream());
            for (String call = calls.readLine(); call != null; call = calls.readLine()) {
                replies.println("\n" + REPLY + reply(call.split(" ")));
                replies.flush();
            }
            Runtime.getRuntime().halt(0);
        }

        String reply(String[] call) throws IOException {
            if (call[0].equals("begin")) {
                // A new loader gives each case fresh static fields.
                loader = new URLClassLoader(new URL[] {classes.toUri().toURL()},
                    ClassLoader.getPlatformClassLoader());
                folder = Files.createTempDirectory(work, "case");
                maze = null;
                return "{}";
            }
            if (maze == null && !call[0].equals("new") && !call[0].equals("open")) {
                return Supervisor.outcome("skipped");
            }
            // An earlier call may have closed the streams.
            System.setOut(new PrintStream(printed, true, StandardCharsets.UTF_8));
            System.setErr(new PrintStream(errors, true, StandardCharsets.UTF_8));
            String result;
            try {
                Object value = perform(call);
                result = "\"outcome\": \"returned\", \"value\": "
                    + (value instanceof String ? quote((String) value)
                        : value instanceof Boolean ? value : "null");
            } catch (InvocationTargetException thrown) {
                result = describe(thrown.getCause());
            } catch (ReflectiveOperationException | LinkageError | RuntimeException thrown) {
                result = describe(thrown);
            }
            return "{" + result + ", \"printed\": " + quote(printed.take())
                + ", \"errors\": " + quote(errors.take()) + "}";
        }

        /** Returns what the method returns, or for write what the file then holds. */
        Object perform(String[] call) throws ReflectiveOperationException, IOException {
            switch (call[0]) {
                case "new":
                    return construct(int.class, Integer.valueOf(call[1]));
                case "open":
                    return construct(String.class, copy(call[1]));
                case "read":
                    return method("read", String.class).invoke(maze, copy(call[1]));
                case "write":
                    Path file = folder.resolve("written.txt");
                    method("write", String.class).invoke(maze, file.toString());
                    if (!Files.isRegularFile(file)) {
                        return null;
                    }
                    try (InputStream written = Files.newInputStream(file)) {
                        return new String(written.readNBytes(KEPT_BYTES), StandardCharsets.UTF_8);
                    }
                default:
                    return method(call[0]).invoke(maze);
            }
        }

        Object construct(Class<?> type, Object argument) throws ReflectiveOperationException {
            Constructor<?> constructor = loader.loadClass(className).getDeclaredConstructor(type);
            constructor.setAccessible(true);
            maze = constructor.newInstance(argument);
            return null;
        }

        Method method(String name, Class<?>... types) throws NoSuchMethodException {
            Method method;
            try {
                method = maze.getClass().getDeclaredMethod(name, types);
            } catch (NoSuchMethodException inherited) {
                method = maze.getClass().getMethod(name, types);
            }
            method.setAccessible(true);
            return method;
        }

        /** Gives the submission a copy, which it may spoil. One file is missing on purpose. */
        String copy(String name) throws IOException {
            if (Files.exists(mazes.resolve(name))) {
                Files.copy(mazes.resolve(name), folder.resolve(name), StandardCopyOption.REPLACE_EXISTING);
            }
            return folder.resolve(name).toString();
        }

        static String describe(Throwable thrown) {
            List<String> names = new ArrayList<>();
            for (Class<?> type = thrown.getClass(); type != Object.class; type = type.getSuperclass()) {
                names.add(quote(type.getSimpleName()));
            }
            return "\"outcome\": \"threw\", \"exception\": " + names
                + ", \"message\": " + quote(thrown.getMessage() == null ? "" : thrown.getMessage());
        }
    }
}
