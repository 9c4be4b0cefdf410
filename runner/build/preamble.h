// What stands above #include <bits/stdc++.h>. It can change the library's meaning, so it is precompiled with
// it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

struct Preamble {
    std::string header;  // its directives and that #include, without comments
    // The source to compile after the header, with the same line numbers. It keeps the pragmas, since GCC's
    // precompiled headers lose them, but not the macros, which the library may have changed since.
    std::string rest;
    bool is_bare = true;  // nothing but the #include
};

// Nothing without that #include, or if what stands above it cannot be split off with the same meaning.
std::optional<Preamble> preamble_of(std::string_view source);

}  // namespace gauntlet
