// A large but regular text, said exactly in a few lines.
#pragma once

#include <string>
#include <string_view>

namespace gauntlet {

// Each line of the result stands for one line of the text, or for the number of lines that it starts with:
//
//   100,005 × 1                          one token over and over
//   500 × (1 2), then 7                  several over and over, and what follows them
//   1, 2, …, 200,000                     tokens with equal steps
//   "ab" × 50,000 + "c"                  one word
//   5 ["a" × 900]                        such a word among other tokens
//   1,000 lines: "." × 1,000             one line over and over
//   900 lines, these 2 in turn: 1 5 / 2  several lines over and over
//   99 lines: 1 2 / 2 3 / … / 99 100     lines whose numbers go in equal steps
//
// Empty if that would not be short and less than half as long as the text, or if the text is not ASCII with
// one blank between tokens and a line break after each line.
std::string describe_pattern(std::string_view text);

}  // namespace gauntlet
