// Does what the first word of its input says, with the number after it.
import java.io.*;
import java.util.*;
import java.util.stream.*;

public class Awkward {
    static int runs;
    static final ThreadLocal<int[]> LOCAL = ThreadLocal.withInitial(() -> new int[1]);
    static final Scanner IN = new Scanner(System.in);

    static class Nested {
        static final List<Integer> SEEN = new ArrayList<>();
    }

    static class Leaving {
        static int value = leave();

        static int leave() {
            System.exit(9);
            return 0;
        }
    }

    static class Broken {
        static int value = 1 / (runs - 1);
    }

    static class Hook {
        static void add() {
            Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("hook")));
        }
    }

    static class Property {
        static String swap() {
            return System.setProperty("left", "over");
        }
    }

    static class Mortal {
        @SuppressWarnings({"deprecation", "removal"})
        protected void finalize() {}
    }

    static int depth(int n) {
        return n == 0 ? 0 : depth(n - 1) + 1;
    }

    static void nap(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException e) {
            System.out.println("interrupted");
        }
    }

    public static void main(String[] args) throws Exception {
        String what = IN.next();
        int n = IN.nextInt();
        PrintStream out = System.out;
        runs++;
        switch (what) {
            case "state":
                Nested.SEEN.add(n);
                out.println(runs + " " + Nested.SEEN + LOCAL.get()[0]++ + Arrays.toString(args) + IN.next());
                out.println(Thread.currentThread().getName() + Thread.interrupted() + System.getProperty("ONLINE_JUDGE"));
                out.printf("%.1f \u00f6%n", 0.5);
                break;
            case "meddle":
                Locale.setDefault(Locale.GERMANY);
                Thread.setDefaultUncaughtExceptionHandler((thread, error) -> System.out.println("handled"));
                System.setOut(new PrintStream(new ByteArrayOutputStream()));
                System.setIn(new ByteArrayInputStream(new byte[0]));
                Thread.currentThread().interrupt();
                break;
            case "closed":
                IN.close();
                out.println(n);
                out.close();
                new FileOutputStream(FileDescriptor.err).close();
                out.println("lost");
                break;
            case "descriptors":
                try (PrintWriter writer = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
                    out.println("first");
                    writer.println(new FileInputStream(FileDescriptor.in).read());
                }
                break;
            case "unflushed":
                new PrintWriter(out).println("lost");
                for (int i = 0; i < 3000 * n + 1; i++) out.write('x');
                break;
            case "exit":
                try {
                    out.print("before");
                    System.exit(new int[] {0, 3, 300, -1}[n % 4]);
                } catch (Throwable caught) {
                    out.println("caught");
                    System.exit(5);
                } finally {
                    out.println("finally");
                }
                break;
            case "initialiser":
                out.println(n % 2 == 0 ? Leaving.value : Broken.value);
                break;
            case "error":
                out.println(n / (runs - 1));
                break;
            case "thread":
                new Thread(null, () -> {
                    nap(2);
                    new Thread(() -> System.out.println(depth(5000))).start();
                }, "worker", 1 << 26).start();
                break;
            case "leaving":
                Thread leaving = new Thread(() -> System.exit(n));
                leaving.start();
                leaving.join();
                out.println("never");
                break;
            case "dying":
                new Thread(() -> System.out.println(n / (runs - 1))).start();
                break;
            case "arrays":
                out.println(new long[4 << 20].length);
                break;
            case "checker":
                out.println(new Scanner(new File(args[0])).nextLine() + new File("message").exists());
                try (Writer message = new FileWriter(args[1] + "message")) {
                    message.write("n is " + n);
                }
                break;
            case "pry":
                out.println(new FileInputStream(args[0]).read());
                break;
            case "random":
                out.println(new Random().nextLong() + " " + Math.random());
                break;

            case "daemon":
                Thread daemon = new Thread(() -> nap(100_000));
                daemon.setDaemon(true);
                daemon.start();
                break;
            case "parallel":
                java.util.concurrent.ForkJoinPool.commonPool().execute(() -> nap(100_000));
                break;
            case "hook":
                Hook.add();
                break;
            case "property":
                out.println(Property.swap());
                break;
            case "finaliser":
                new Mortal();
                break;
            case "reflection":
                Awkward.class.getDeclaredField("runs").setInt(null, 0);
                break;
            case "halt":
                Runtime.getRuntime().halt(n);
                break;

            case "spin":
                for (;;) runs++;
            case "hog":
                for (List<long[]> all = new ArrayList<>();;) all.add(new long[1 << 20]);
            case "flood":
                out.println("x".repeat(3 << 20));
                break;
        }
    }
}
