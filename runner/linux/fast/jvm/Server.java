// The server of a JVM program, run as `java gauntlet.Server -cp PATH CLASS` or `java gauntlet.Server -jar JAR`.
// It speaks the fork server's protocol (protocol.h). A JVM cannot fork, so each run gets its own copy of the
// program's classes, its own streams and its own threads.
package gauntlet;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.jar.JarFile;

public final class Server {
    private static final int SOCKET = 3;
    private static final int REQUEST_BYTES = 4097;
    // A shorter run cannot have used much of anything, and asking the kernel would take a good part of it.
    private static final long MEASURED_MICROSECONDS = 2000;
    private static final long MICROSECONDS_A_TICK = 10_000;

    public static void main(String[] words) throws Exception {
        System.setProperty("java.class.path", words[1]);
        ProgramClasses classes = new ProgramClasses(words[1]);
        String mainClass = words[0].equals("-jar") ? mainClassOf(words[1]) : words[2];
        FileInputStream requests = new FileInputStream(Streams.descriptor(SOCKET));
        FileOutputStream replies = new FileOutputStream(Streams.descriptor(SOCKET));
        Run.noteCleanState();

        replies.write(0);
        byte[] request = new byte[REQUEST_BYTES];
        long cpuSoFar = cpuMicroseconds();
        for (int size; (size = requests.read(request)) > 0;) {
            long start = System.nanoTime();
            Run run = new Run(classes);
            run.perform(mainClass, arguments(request, size));
            long time = (System.nanoTime() - start) / 1000;
            long peak = 0;
            if (time > MEASURED_MICROSECONDS) {
                long cpu = cpuMicroseconds();
                time = Math.max(time, cpu - cpuSoFar - 2 * MICROSECONDS_A_TICK);
                cpuSoFar = cpu;
                peak = peakKibibytes();
            } else {
                cpuSoFar += time;
            }
            ByteBuffer reply = ByteBuffer.allocate(4 * Long.BYTES).order(ByteOrder.nativeOrder());
            reply.putLong((run.status() & 0xff) << 8).putLong(time).putLong(peak).putLong(run.leftTraces() ? 1 : 0);
            // Left alone, the arrays of earlier runs would fill the heap and count as the next one's memory.
            Runtime jvm = Runtime.getRuntime();
            if (jvm.totalMemory() - jvm.freeMemory() > jvm.maxMemory() / 6) System.gc();
            replies.write(reply.array());
        }
        Runtime.getRuntime().halt(1);
    }

    private static String mainClassOf(String jar) throws IOException {
        try (JarFile file = new JarFile(jar)) {
            return file.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    private static String[] arguments(byte[] request, int size) {
        String[] parts = new String(request, 1, size - 1, StandardCharsets.UTF_8).split("\0", -1);
        return Arrays.copyOf(parts, parts.length - 1);
    }

    private static String ownFact(String name) throws IOException {
        return new String(Files.readAllBytes(Paths.get("/proc/self", name)), StandardCharsets.ISO_8859_1);
    }

    private static long cpuMicroseconds() throws IOException {
        String stat = ownFact("stat");
        String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
        return (Long.parseLong(fields[11]) + Long.parseLong(fields[12])) * MICROSECONDS_A_TICK;
    }

    private static long peakKibibytes() throws IOException {
        String status = ownFact("status");
        int start = status.indexOf("VmHWM:") + "VmHWM:".length();
        return Long.parseLong(status.substring(start, status.indexOf("kB", start)).trim());
    }
}
