// A run's standard streams. They are the server's files opened anew, so that the program may close them.
package gauntlet;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Field;

final class Streams {
    private static final Field NUMBER = field(FileDescriptor.class, "fd");
    // These decide what a program loses that forgets to flush, and they differ between versions of Java.
    private static final boolean FLUSHES = (Boolean) value(field(PrintStream.class, "autoFlush"), System.out);
    private static final int BUFFER_BYTES = ((byte[]) value(
        field(BufferedOutputStream.class, "buf"), value(field(FilterOutputStream.class, "out"), System.out))).length;
    private static final int MOST_DESCRIPTORS = 256;

    private final FileInputStream input = new FileInputStream("/proc/self/fd/0");
    private final FileOutputStream output = new FileOutputStream("/proc/self/fd/1", true);
    private final FileOutputStream errors = new FileOutputStream("/proc/self/fd/2", true);

    Streams() throws IOException {
        StandIns.in = input.getFD();
        StandIns.out = output.getFD();
        StandIns.err = errors.getFD();
        // Only the collector closes the files that earlier runs have left open.
        if ((Integer) value(NUMBER, StandIns.err) > MOST_DESCRIPTORS) System.gc();
    }

    static FileDescriptor descriptor(int number) throws IllegalAccessException {
        FileDescriptor descriptor = new FileDescriptor();
        NUMBER.setInt(descriptor, number);
        return descriptor;
    }

    void install() {
        System.setIn(new BufferedInputStream(input));
        System.setOut(new PrintStream(new BufferedOutputStream(output, BUFFER_BYTES), FLUSHES));
        System.setErr(new PrintStream(new BufferedOutputStream(errors, BUFFER_BYTES), FLUSHES));
    }

    // Nothing is flushed, as at the end of a JVM.
    void cutOff() {
        for (Closeable file : new Closeable[] {input, output, errors}) {
            try {
                file.close();
            } catch (IOException error) {
                Runtime.getRuntime().halt(1);
            }
        }
    }

    private static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException error) {
            throw new IllegalStateException(error);
        }
    }

    private static Object value(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException error) {
            throw new IllegalStateException(error);
        }
    }
}
