// Leaves part of its input unread, and state in each place that Kotlin has for it.
var runs = 0

object Seen {
    val numbers = ArrayList<Int>()
}

fun main() {
    val n = readLine()!!.split(" ")[1].toInt()
    Seen.numbers.add(n)
    println("${++runs} ${Seen.numbers.map { it * 2 }}")
    if (n % 2 == 1) kotlin.system.exitProcess(n)
}
