import java.util.Scanner;

public class Linear {
    static long best = Long.MIN_VALUE, least, prefix;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int n = in.nextInt(); n > 0; n--) {
            prefix += in.nextLong();
            best = Math.max(best, prefix - least);
            least = Math.min(least, prefix);
        }
        System.out.println(best);
    }
}
