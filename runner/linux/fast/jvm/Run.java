// One run of the program, from its main method to the end of its last thread.
package gauntlet;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

final class Run {
    private static final Locale LOCALE = Locale.getDefault();
    private static final Locale DISPLAY_LOCALE = Locale.getDefault(Locale.Category.DISPLAY);
    private static final Locale FORMAT_LOCALE = Locale.getDefault(Locale.Category.FORMAT);
    private static List<Thread> threadsOfTheJvm;

    static volatile Run current;

    private final ProgramLoader loader;
    private final Streams streams = new Streams();
    private boolean hasEnded;
    private int status;

    Run(ProgramClasses classes) throws IOException {
        loader = new ProgramLoader(classes);
    }

    static void noteCleanState() {
        threadsOfTheJvm = allThreads();
    }

    void perform(String mainClass, String[] arguments) throws InterruptedException {
        current = this;
        streams.install();
        Thread main = new Thread("main") {
            @Override
            public void run() {
                callMain(mainClass, arguments);
            }
        };
        main.setContextClassLoader(loader);
        main.start();
        for (Thread thread = main; thread != null; thread = threadToWaitFor()) thread.join();
        end(status());

        Thread.setDefaultUncaughtExceptionHandler(null);
        Locale.setDefault(LOCALE);
        Locale.setDefault(Locale.Category.DISPLAY, DISPLAY_LOCALE);
        Locale.setDefault(Locale.Category.FORMAT, FORMAT_LOCALE);
    }

    // Whatever the program does from here on is not heard, as if its process had gone.
    synchronized void end(int exitStatus) {
        if (hasEnded) return;
        hasEnded = true;
        status = exitStatus;
        streams.cutOff();
    }

    synchronized int status() {
        return status;
    }

    // Whether it may have changed the JVM in a way that the next run could notice.
    boolean leftTraces() {
        return loader.wentBeyondItsOwn() || !threadsOfTheJvm.containsAll(allThreads());
    }

    private void callMain(String mainClass, String[] arguments) {
        Throwable uncaught;
        try {
            Method main = Class.forName(mainClass, false, loader).getMethod("main", String[].class);
            main.setAccessible(true);
            main.invoke(null, (Object) arguments);
            return;
        } catch (InvocationTargetException thrown) {
            uncaught = thrown.getCause();
        } catch (Error thrownByInitialiser) {
            uncaught = thrownByInitialiser;
        } catch (ReflectiveOperationException | RuntimeException otherKindOfMain) {
            Runtime.getRuntime().halt(1);
            return;
        }
        synchronized (this) {
            if (hasEnded) return;
            status = 1;
        }
        Thread self = Thread.currentThread();
        self.getUncaughtExceptionHandler().uncaughtException(self, uncaught);
    }

    private static Thread threadToWaitFor() {
        for (Thread thread : allThreads()) {
            if (!thread.isDaemon() && !threadsOfTheJvm.contains(thread)) return thread;
        }
        return null;
    }

    private static List<Thread> allThreads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup().getParent();
        for (int room = 16;; room *= 2) {
            Thread[] threads = new Thread[room];
            int count = root.enumerate(threads);
            if (count < room) return new ArrayList<>(Arrays.asList(threads).subList(0, count));
        }
    }
}
