// A class of the program, with its uses of System.exit and of the standard descriptors pointed at StandIns. Only
// the constant pool changes (The Java Virtual Machine Specification, 4.4), so all code stays as it was compiled.
package gauntlet;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Set;

final class ClassFile {
    private static final Set<String> REDIRECTED = ProgramLoader.setOf(
        "java/lang/System.exit java/io/FileDescriptor.in java/io/FileDescriptor.out java/io/FileDescriptor.err");
    // Members of otherwise harmless classes whose effect outlasts a run, or comes only at the JVM's end; and
    // collections whose order is drawn once for the whole JVM.
    private static final Set<String> LASTING = ProgramLoader.setOf(
        "java/io/File.deleteOnExit java/lang/Runtime.addShutdownHook java/lang/Runtime.exec java/lang/Runtime.load "
        + "java/lang/Runtime.loadLibrary java/lang/System.clearProperty java/lang/System.getProperties "
        + "java/lang/System.inheritedChannel java/lang/System.load java/lang/System.loadLibrary "
        + "java/lang/System.setProperties java/lang/System.setProperty java/lang/System.setSecurityManager "
        + "java/util/Set.of java/util/Set.copyOf java/util/Map.of java/util/Map.ofEntries java/util/Map.copyOf");
    private static final byte[] STAND_INS = "gauntlet/StandIns".getBytes(StandardCharsets.US_ASCII);

    private static final int COUNT_OFFSET = 8;
    private static final byte TEXT = 1, LONG = 5, DOUBLE = 6, CLASS = 7, FIELD = 9, METHOD = 10, OF_INTERFACE = 11;
    // By tag. A text's own bytes come on top.
    private static final int[] ENTRY_BYTES = {0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    final byte[] bytes;
    boolean changesTheJvm;

    private final ByteBuffer original;
    private final int[] offsets;

    ClassFile(byte[] compiled) {
        original = ByteBuffer.wrap(compiled);
        int count = original.getChar(COUNT_OFFSET);
        offsets = new int[count];
        int end = COUNT_OFFSET + 2;
        for (int entry = 1; entry < count; entry++) {
            byte tag = compiled[end];
            offsets[entry] = end;
            end += ENTRY_BYTES[tag] + (tag == TEXT ? original.getChar(end + 1) : 0);
            if (tag == LONG || tag == DOUBLE) entry++;
        }
        if (count + 2 > Character.MAX_VALUE) throw new IllegalArgumentException("the constant pool is full");

        ByteBuffer changed = ByteBuffer.allocate(compiled.length + STAND_INS.length + 6);
        changed.put(compiled, 0, end).putChar(COUNT_OFFSET, (char) (count + 2));
        changed.put(TEXT).putChar((char) STAND_INS.length).put(STAND_INS).put(CLASS).putChar((char) count);
        changed.put(compiled, end, compiled.length - end);
        for (int entry = 1; entry < count; entry++) {
            byte tag = compiled[offsets[entry]];
            // A finaliser would run in the middle of a later run.
            if (tag == TEXT && text(entry).equals("finalize")) changesTheJvm = true;
            if (tag != FIELD && tag != METHOD && tag != OF_INTERFACE) continue;
            String member = text(link(link(entry, 0), 0)).concat(".").concat(text(link(link(entry, 1), 0)));
            if (LASTING.contains(member)) changesTheJvm = true;
            if (REDIRECTED.contains(member)) changed.putChar(offsets[entry] + 1, (char) (count + 1));
        }
        bytes = changed.array();
    }

    private int link(int entry, int which) {
        return original.getChar(offsets[entry] + 1 + 2 * which);
    }

    private String text(int entry) {
        return new String(original.array(), offsets[entry] + 3, link(entry, 0), StandardCharsets.ISO_8859_1);
    }
}
