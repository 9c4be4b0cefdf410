// The program's class path. Each class file is read and redirected once.
package gauntlet;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.HashMap;
import java.util.Map;

final class ProgramClasses extends URLClassLoader {
    private final Map<String, ClassFile> files = new HashMap<>();

    ProgramClasses(String path) throws IOException {
        super(new URL[0], getSystemClassLoader().getParent());
        for (String entry : path.split(":")) addURL(new File(entry).toURI().toURL());
    }

    // Null for a class that is not the program's.
    synchronized ClassFile file(String name) throws IOException {
        if (!files.containsKey(name)) {
            URL place = findResource(name.replace('.', '/').concat(".class"));
            files.put(name, place == null ? null : new ClassFile(contents(place)));
        }
        return files.get(name);
    }

    private static byte[] contents(URL place) throws IOException {
        try (InputStream file = place.openStream()) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            byte[] block = new byte[8192];
            for (int size; (size = file.read(block)) > 0;) bytes.write(block, 0, size);
            return bytes.toByteArray();
        }
    }
}
