import java.util.*;

public class NotTheFileName {
    static int deep(int n) { return n == 0 ? 0 : deep(n - 1) + 1; }
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int a = in.nextInt(), b = in.nextInt();
        if (a < 0) throw new IllegalStateException("negative");  // crash
        List<long[]> held = new ArrayList<>();
        while (a == 0) held.add(new long[1 << 17]);
        System.out.println(deep(a) + b);
    }
}
