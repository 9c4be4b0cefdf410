fun main() {
    readLine()
    var best = Long.MIN_VALUE
    var least = 0L
    var prefix = 0L
    for (value in readLine()!!.split(" ").map { it.toLong() }) {
        prefix += value
        best = maxOf(best, prefix - least)
        least = minOf(least, prefix)
    }
    println(best)
}
