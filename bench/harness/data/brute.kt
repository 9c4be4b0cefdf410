fun main() {
    val n = readLine()!!.toInt()
    val a = readLine()!!.split(" ").map { it.toLong() }
    println((0 until n).flatMap { i -> (i + 1..n).map { j -> a.subList(i, j).sum() } }.sorted().last())
}
