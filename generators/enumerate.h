// Every input of a spec, small ones first.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "generators/input.h"

namespace gauntlet {

class Enumerator {
public:
    explicit Enumerator(InputSpec spec);
    Enumerator(Enumerator&&) noexcept;
    Enumerator& operator=(Enumerator&&) noexcept;
    ~Enumerator();

    // Never the same input twice. Nothing, from then on, once all were given or the next is too hard to find.
    std::optional<Input> next();

    // Up to which bounds every input has been given, such as "n ≤ 4, a in -2..2". Empty while there are
    // none, and "every input" once exhausted.
    std::string covered() const;

    // Whether every input of the spec has been given.
    bool exhausted() const;

private:
    class Search;
    std::unique_ptr<Search> search_;
};

}  // namespace gauntlet
