// What the program's classes are given in place of FileDescriptor.in, .out and .err, and System.exit.
package gauntlet;

import java.io.FileDescriptor;

public final class StandIns {
    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    public static void exit(int status) {
        Run.current.end(status);
        throw new Exit();
    }

    private static final class Exit extends Error {
        private static final long serialVersionUID = 1;

        Exit() {
            super(null, null, false, false);
        }
    }
}
