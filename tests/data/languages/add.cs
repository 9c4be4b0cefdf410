using System;
using System.Numerics;

class Adder {
    static int Deep(int n) { return n == 0 ? 0 : Deep(n - 1) + 1; }
    static void Main() {
        var words = Console.ReadLine().Split();
        int a = int.Parse(words[0]);
        if (a < 0) throw new InvalidOperationException("negative");
        Console.WriteLine(Deep(a) + BigInteger.Parse(words[1]));
    }
}
