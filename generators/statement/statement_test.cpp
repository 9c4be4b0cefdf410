// Whole statements, as each site shows them and as browsers copy and save them.
#include "generators/statement/statement.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "base/error.h"
#include "base/text.h"

namespace gauntlet {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::vector<std::string> samples_in(const ReadStatement& read) {
    std::vector<std::string> texts;
    for (const StatementSample& sample : read.samples) {
        texts.push_back(sample.input);
        texts.push_back(sample.answer.value_or("none"));
    }
    return texts;
}

constexpr std::string_view lanterns_spec = R"(cases t in 1..1e4 {
  int n in 1..2e5, k in 1..n
  int a[n] in -1e9..1e9
}
require sum(n) <= 2e5
)";

// The formulas are given in the order in which they stand.
std::string lanterns_with(const std::vector<std::string>& formulas) {
    std::string text = R"(B. Lanterns
time limit per test2 seconds
memory limit per test512 megabytes
inputstandard input
outputstandard output
Can some lanterns light the street?

Input
The first line contains a single integer @0 (@1) — the number of test cases.

The first line of each test case contains two integers @2 and @3 (@4).

The second line contains @2 integers @5 (@6) — the powers of the lanterns.

It is guaranteed that the sum of @2 over all test cases does not exceed @7.

Output
For each test case, print "YES" or "NO". You can output the answer in any case (upper or lower).

Example
InputCopy
2
3 2
1 -2 3
1 1
7
OutputCopy
YES
NO
Note
In the first test case, all is lit.
)";
    for (std::size_t at = 0; at < formulas.size(); ++at)
        text = replaced(text, "@" + std::to_string(at), formulas[at]);
    return text;
}

TEST(StatementSites, CodeforcesInEachWayThatItIsCopied) {
    const std::vector<std::string> flat = {"t",           "1≤t≤104",    "n",           "k",
                                           "1≤k≤n≤2⋅105", "a1,a2,…,an", "−109≤ai≤109", "2⋅105"};
    const std::vector<std::string> source = {"t",
                                             R"(1 \le t \le 10^4)",
                                             "n",
                                             "k",
                                             R"(1 \le k \le n \le 2 \cdot 10^5)",
                                             R"(a_1, a_2, \ldots, a_n)",
                                             R"(-10^9 \le a_i \le 10^9)",
                                             R"(2 \cdot 10^5)"};
    std::vector<std::vector<std::string>> copies(6);
    for (std::size_t at = 0; at < flat.size(); ++at) {
        copies[0].push_back(flat[at]);
        copies[1].push_back(flat[at] + "\n");
        copies[2].push_back(flat[at] + flat[at]);
        copies[3].push_back(flat[at] + source[at]);
        copies[4].push_back("$$$" + source[at] + "$$$");
        copies[5].push_back(replaced(replaced(flat[at], "n", "𝑛"), "a", "𝑎") + "\n");
    }
    for (const std::vector<std::string>& formulas : copies) {
        SCOPED_TRACE(formulas[4]);
        const ReadStatement read = read_statement(lanterns_with(formulas));
        EXPECT_EQ(read.spec, lanterns_spec);
        EXPECT_EQ(read.title, "B. Lanterns");
        EXPECT_EQ(read.time_limit, Seconds(2));
        EXPECT_EQ(read.memory_limit, 512U << 20);
        EXPECT_EQ(read.checker, "nocase");
        EXPECT_THAT(samples_in(read), ElementsAre("2\n3 2\n1 -2 3\n1 1\n7\n", "YES\nNO\n"));
    }
}

TEST(StatementSites, CodeforcesAsSaved) {
    const ReadStatement read =
        read_statement(R"html(<!DOCTYPE html><html><head><title>Problem - C - Codeforces</title>
<script>var input = "<p>Input</p>";</script></head><body><div class="problem-statement"><div class="header">
<div class="title">C. Ropes</div><div class="time-limit"><div class="property-title">time limit per test</div>1.5 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>64 megabytes</div>
<div class="input-file"><div class="property-title">input</div>ropes.in</div>
<div class="output-file"><div class="property-title">output</div>ropes.out</div></div><div><p>Cut the ropes.</p></div>
<div class="input-specification"><div class="section-title">Input</div><p>The first line contains an integer
<span class="tex-span"><i>n</i></span> (<span class="tex-span">1&thinsp;&le;&thinsp;<i>n</i>&thinsp;&lt;&thinsp;10<sup class="upper-index">5</sup></span>).</p>
<p>The second line contains a string $$$s$$$ of length $$$n$$$, consisting of characters '<span class="tex-font-style-tt">&lt;</span>' and '<span class="tex-font-style-tt">&gt;</span>'.</p></div>
<div class="output-specification"><div class="section-title">Output</div><p>Print the length. Its absolute or relative
error must not exceed $$$10^{-9}$$$.</p></div><div class="sample-tests"><div class="section-title">Examples</div>
<div class="sample-test"><div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div>
<pre><div class="test-example-line">3</div><div class="test-example-line">&lt;&gt;&lt;</div></pre></div>
<div class="output"><div class="title">Output</div><pre>
1.5
</pre></div><div class="input"><div class="title">Input</div><pre>1<br />&gt;<br /></pre></div>
<div class="output"><div class="title">Output</div><pre>0<br /></pre></div></div></div></div></body></html>)html");
    EXPECT_EQ(read.spec, "int n in 1..1e5-1\nstring s[n] of \"<>\"\n");
    EXPECT_EQ(read.title, "C. Ropes");
    EXPECT_EQ(read.time_limit, Seconds(1.5));
    EXPECT_EQ(read.checker, "float:1e-9");
    EXPECT_EQ(read.input_file, "ropes.in");
    EXPECT_EQ(read.output_file, "ropes.out");
    EXPECT_THAT(samples_in(read), ElementsAre("3\n<><\n", "1.5\n", "1\n>\n", "0\n"));
}

TEST(StatementSites, AtCoderAsCopied) {
    // ~ stands for the zero-width space below an index.
    const ReadStatement read = read_statement(replaced(
        "D - Ferries Editorial\nTime Limit: 2 sec / Memory Limit: 1024 MiB\n\nScore : \n400 points\n\n"
        "Problem Statement\nThere are \nN islands and \nM ferries.\n\nConstraints\n2≤N≤2×10 \n5\n \n0≤M≤2×10 "
        "\n5\n \n"
        "1≤A \ni\n~\n <B \ni\n~\n ≤N\n1≤C \ni\n~\n ≤10 \n9\n \nThe given graph is simple.\nAll input values "
        "are integers.\n"
        "Input\nThe input is given from Standard Input in the following format:\n\nN \nM\n"
        "A \n1\n~\n  \nB \n1\n~\n  \nC \n1\n~\n \n⋮\nA \nM\n~\n  \nB \nM\n~\n  \nC \nM\n~\n \n"
        "Output\nPrint a route. If there are several routes, you may print any of them.\n\n"
        "Sample Input 1\nCopy\n3 2\n1 2 5\n2 3 7\nSample Output 1\nCopy\n1 2 3\nThe route takes \n12 "
        "minutes.\n\n"
        "Sample Input 2\nCopy\n2 0\nSample Output 2\nCopy\n-1\n",
        "~", "\u200b"));
    EXPECT_EQ(read.spec, "int N in 2..2e5, M in 0..2e5\ngraph e[M] on N ordered simple, int C in 1..1e9\n");
    EXPECT_EQ(read.title, "D - Ferries");
    EXPECT_EQ(read.memory_limit, 1024U << 20);
    EXPECT_TRUE(read.has_several_answers);
    EXPECT_THAT(samples_in(read), ElementsAre("3 2\n1 2 5\n2 3 7\n", "1 2 3\n", "2 0\n", "-1\n"));
}

TEST(StatementSites, AtCoderAsSaved) {
    const ReadStatement read = read_statement(R"html(<html><head><title>E - Shelves</title></head><body>
<p>Time Limit: 3 sec / Memory Limit: 1024 MB</p><div id="task-statement"><span class="lang"><span class="lang-ja">
<h3>入力例 1</h3><pre>9</pre></span><span class="lang-en"><div class="part"><section><h3>Problem Statement</h3>
<p>Process <var>Q</var> queries.</p></section></div><div class="part"><section><h3>Constraints</h3><ul>
<li><var>1 \leq N, Q \leq 10^5</var></li><li><var>S</var> is a string of length <var>N</var> consisting of <code>o</code> and <code>x</code>.</li>
<li>For queries of the first type,<ul><li><var>1 \leq x \leq N</var></li></ul></li>
<li>For each query in the format <code>2 x y</code>, <var>0 \leq x \lt y \leq 10^{18}</var>.</li></ul></section></div>
<section><h3>Input</h3><p>The input is given from Standard Input in the following format:</p><pre><var>N</var> <var>Q</var>
<var>S</var>
<var>\mathrm{query}_1</var>
<var>\vdots</var>
<var>\mathrm{query}_Q</var>
</pre><p>Each query is in one of the following formats:</p><pre><var>1</var> <var>x</var>
</pre><pre><var>2</var> <var>x</var> <var>y</var>
</pre></section><section><h3>Output</h3><p>Print the answers.</p></section>
<section><h3>Sample Input 1 <span class="btn btn-copy">Copy</span></h3><pre>3 2
oxo
1 2
2 0 9
</pre></section><section><h3>Sample Output 1</h3><pre>4
</pre><p>Four shelves are free.</p></section></span></span></div></body></html>)html");
    EXPECT_EQ(read.spec, R"(int N, Q in 1..1e5
string S[N] of "ox"
repeat Q {
  either { "1", int x in 1..N }
  or     { "2", int x in 0..1e18-1, int y in x+1..1e18 }
}
)");
    EXPECT_EQ(read.title, "E - Shelves");
    EXPECT_THAT(samples_in(read), ElementsAre("3 2\noxo\n1 2\n2 0 9\n", "4\n"));
}

TEST(StatementSites, CsesAsCopied) {
    const ReadStatement read = read_statement(R"(Bridges
Time limit: 1.00 s
Memory limit: 512 MB

Count the bridges.
Input
The first input line has two integers nnn and mmm: the number of towns and roads. The towns are numbered 1,2,…,n1,2,\dots,n1,2,…,n.
Then there are mmm lines describing the roads. Each line has two integers aaa and bbb: there is a road between towns aaa and bbb.
Every road is between two different towns, and there is at most one road between any two towns.
Output
Print one integer: the number of bridges.
Constraints

2≤n≤1052 \le n \le 10^52≤n≤105
1≤m≤2⋅1051 \le m \le 2 \cdot 10^51≤m≤2⋅105
1≤a,b≤n1 \le a,b \le n1≤a,b≤n

Example
Input:
3 2
1 2
3 2

Output:
2

Explanation: Both roads are bridges.
)");
    EXPECT_EQ(read.spec, "int n in 2..1e5, m in 1..2e5\ngraph e[m] on n simple\n");
    EXPECT_EQ(read.title, "Bridges");
    EXPECT_THAT(samples_in(read), ElementsAre("3 2\n1 2\n3 2\n", "2\n"));
}

TEST(StatementSites, KattisInLatex) {
    const ReadStatement read = read_statement(R"(\problemname{Comets}
\newcommand{\maxn}{2 \times
10^5}
% It is guaranteed that this is a comment.
Two comets pass by.
\section*{Input}
The first line of input contains two integers, $d_s$ and $y_s$ $(0 \le d_s < y_s \le 50)$, where $d_s$ is the
delay and $y_s$ is the period.

The second line contains an integer $n$ ($1 \leq n \leq
\maxn$), the number of sightings. Each of the next $n$ lines contains a word of at most $20$ lowercase
letters and an integer $h$ ($0 \le h \le 1\,000\,000$).
\section*{Output}
Output the time, with an absolute error of at most $10^{-4}$.
)",
                                              {"3 10\n2\nhalley 5\nencke 0\n"});
    EXPECT_EQ(read.spec, R"(int d_s in 0..49, y_s in d_s+1..50
int n in 1..2e5
repeat n {
  string s[1..20] of "a-z", int h in 0..1e6
}
)");
    EXPECT_EQ(read.title, "Comets");
    EXPECT_EQ(read.checker, "float:1e-4");
}

TEST(StatementSites, KattisAsSaved) {
    const ReadStatement read =
        read_statement(R"html(<html><head><title>Stones &ndash; Kattis, Kattis</title></head><body>
<div><span>CPU Time limit</span> <span>4 seconds</span></div><div><span>Memory limit</span> <span>1024 MB</span></div>
<div class="problembody"><p>Take stones.</p><h2>Input</h2><p>The input consists of a single line with two integers
<span class="tex2jax_process">$a$</span> and <span class="tex2jax_process">$b$</span> (<span class="tex2jax_process">$1 \le a \le b \le
10\, 000$</span>).</p><h2>Output</h2><p>Output the winner.</p><table class="sample"><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>
<tr><td><pre>
2 5
</pre></td><td><pre>
Alice wins the game.
</pre></td></tr></table></div></body></html>)html");
    EXPECT_EQ(read.spec, "int a in 1..1e4, b in a..1e4\n");
    EXPECT_EQ(read.title, "Stones");
    EXPECT_EQ(read.time_limit, Seconds(4));
    EXPECT_THAT(samples_in(read), ElementsAre("2 5\n", "Alice wins the game.\n"));
}

TEST(StatementSites, LibraryCheckerInMarkdown) {
    const ReadStatement read = read_statement(R"(## @{keyword.statement}
@{lang.en}
You are given a tree.
@{lang.ja}
木が与えられる。
@{lang.end}
## @{keyword.constraints}
- $1 \leq N \leq 500000$
- $0 \leq a_i \lt 998244353$
- $a_0 \neq 0$
- $0 \leq u_i, v_i \lt N$
## @{keyword.input}
~~~
$N$
$a_0$ $a_1$ $\ldots$ $a_{N-1}$
$u_0$ $v_0$
:
$u_{N-2}$ $v_{N-2}$
~~~
## @{keyword.output}
@{example.example_00}
)",
                                              {"3\n5 0 7\n0 1\n2 1\n"});
    EXPECT_EQ(read.spec,
              "int N in 1..5e5\nint a[N] in 0..998244352\nrequire a[1] != 0\ntree e on N from 0\n");
}

TEST(StatementSites, AFormatBlockAloneGivesADraftWithDoubts) {
    const std::string spec =
        read_statement("Input\nN\nA_1 B_1\n:\nA_{N-1} B_{N-1}\n", {"3\n1 2\n2 3\n"}).spec;
    EXPECT_THAT(spec, HasSubstr("\ntree e on N\n"));
    EXPECT_THAT(unread_in(spec), ::testing::Contains(HasSubstr("form a tree in the samples")));
}

TEST(StatementSites, ATalkIsNoSample) {
    const ReadStatement read = read_statement(
        "This is an interactive problem.\nInput\nThe first line contains an integer n (1 ≤ n ≤ 100).\n"
        "Interaction\nAsk questions.\nExample\nInput\n5\n<\nOutput\n? 3\n! 2\n");
    EXPECT_TRUE(read.is_interactive);
    EXPECT_TRUE(read.samples.empty());
    EXPECT_THAT(unread_in(read.spec), ElementsAre(HasSubstr("no sample")));
}

TEST(StatementSites, WhatIsNoStatementIsRefused) {
    EXPECT_THROW(read_statement(""), UserError);
    EXPECT_THROW(read_statement("Dear Anna,\nsee you on Monday.\n"), UserError);
    EXPECT_THROW(read_statement("Input\n" + std::string(100'000, 'x')), UserError);
    EXPECT_THROW(read_statement(std::string(9'000'000, '\n')), UserError);
}

TEST(StatementSites, StrangeTextGivesAGuessOrAnError) {
    for (const std::string_view piece :
         {"(", "{", "a_", "1 <= ", "<div>", "\\frac{", "`", "n^", "\xff", "§9 ", "‹", "$", "n lines "}) {
        std::string text = "Input\nThe first line contains n (1 <= n <= ";
        for (int copy = 0; copy < 60; ++copy) text += piece;
        try {
            const ReadStatement read =
                read_statement(text + "</div>).\nOutput\nIt.\nExample\nInput\n5\nOutput\n1\n");
            EXPECT_FALSE(unread_in(read.spec).empty()) << piece;
        } catch (const UserError& error) {
            EXPECT_STRNE(error.what(), "");
        }
    }
}

TEST(StatementSites, OnlyWholeCommentLinesAreUnread) {
    EXPECT_THAT(unread_in("# unread: n is odd\r\n  #unread:x\nint n in 1..9\n# was unread: y\n"),
                ElementsAre("n is odd", "x"));
}

}  // namespace
}  // namespace gauntlet
