// Gives one run its own copy of the program's classes, and so of their static fields. The JVM also asks it for
// each class of the platform that the run uses, which tells whether the run kept to those without lasting state.
package gauntlet;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;

final class ProgramLoader extends ClassLoader {
    private static final Set<String> HARMLESS = setOf(
        "java.awt.Point java.awt.geom java.io java.lang java.lang.annotation java.lang.invoke "
        + "java.lang.reflect.Array java.lang.runtime java.math java.nio java.nio.channels java.nio.charset "
        + "java.nio.file java.security.SecureRandom java.text java.time java.time.format java.time.temporal "
        + "java.util java.util.concurrent java.util.concurrent.atomic java.util.concurrent.locks "
        + "java.util.function java.util.random java.util.regex java.util.stream");
    private static final Set<String> EXCEPTIONS = setOf(
        "java.io.Console java.lang.ClassLoader java.lang.Module java.lang.ProcessBuilder java.lang.ProcessHandle "
        + "java.lang.ThreadGroup java.util.ServiceLoader java.util.TimeZone");

    private final ProgramClasses classes;
    private volatile boolean wentBeyondItsOwn;

    ProgramLoader(ProgramClasses classes) {
        super(classes.getParent());
        this.classes = classes;
    }

    static Set<String> setOf(String words) {
        return new HashSet<>(Arrays.asList(words.split(" ")));
    }

    boolean wentBeyondItsOwn() {
        return wentBeyondItsOwn;
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
        if (name.equals(StandIns.class.getName())) return StandIns.class;
        // Kotlin's library is too large to load for each run. Only kotlin.io keeps state: what it has read.
        if (name.startsWith("kotlin.") && !name.startsWith("kotlin.io.")) return classes.loadClass(name);
        ClassFile own;
        try {
            own = classes.file(name);
        } catch (IOException | RuntimeException unreadable) {
            wentBeyondItsOwn = true;
            throw new ClassNotFoundException(name, unreadable);
        }
        if (own == null) {
            if (!isHarmless(name)) wentBeyondItsOwn = true;
            return getParent().loadClass(name);
        }
        if (own.changesTheJvm) wentBeyondItsOwn = true;
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, own.bytes, 0, own.bytes.length);
    }

    private static boolean isHarmless(String name) {
        String itsPackage = name.substring(0, Math.max(name.lastIndexOf('.'), 0));
        return HARMLESS.contains(name) || (HARMLESS.contains(itsPackage) && !EXCEPTIONS.contains(name));
    }
}
