package contest.round

fun deep(n: Int): Int = if (n == 0) 0 else deep(n - 1) + 1

fun main() {
    val (a, b) = readLine()!!.trim().split(" ").map { it.toInt() }
    if (a < 0) throw IllegalStateException("negative")  // crash
    println(deep(a) + b)
}
