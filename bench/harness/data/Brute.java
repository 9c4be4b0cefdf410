import java.io.*;
import java.util.*;

public class Brute {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        long[] a = new long[Integer.parseInt(in.readLine())];
        StringTokenizer words = new StringTokenizer(in.readLine());
        for (int i = 0; i < a.length; i++) a[i] = Long.parseLong(words.nextToken());
        long best = Long.MIN_VALUE;
        for (int i = 0; i < a.length; i++) {
            long sum = 0;
            for (int j = i; j < a.length; j++) best = Math.max(best, sum += a[j]);
        }
        PrintWriter out = new PrintWriter(System.out);
        out.println(best);
        out.close();
    }
}
