#include "generators/enumerate.h"

#include "generators/enumerate/odometer.h"
#include "generators/read.h"

namespace gauntlet {

class Enumerator::Search {
public:
    explicit Search(InputSpec spec) : spec_(std::move(spec)), odometer_(spec_.syntax()) {
        odometer_.widen(specs::box_at(spec_, level_));
    }

    std::optional<Input> next() {
        // Going past the inputs of earlier levels takes what it took to list them, and is not held against
        // this one.
        const std::uint64_t allowed = odometer_.work + patience + earlier_work_;
        while (!is_over_ && odometer_.work < allowed) {
            const bool is_wanted = odometer_.build(input_) && odometer_.is_new() && reads_back();
            has_given_ = has_given_ || is_wanted;
            // A level counts as covered once its last input has been given, which is now.
            if (!odometer_.turn()) finish_level();
            if (is_wanted) return input_;
        }
        is_over_ = true;
        return std::nullopt;
    }

    std::string covered;
    bool exhausted = false;

private:
    static constexpr std::uint64_t patience = 2'000'000;
    static constexpr int last_level = 100;

    void finish_level() {
        exhausted = !odometer_.has_clipped();
        is_over_ = exhausted || level_ == last_level;
        if (has_given_) covered = exhausted ? "every input" : specs::describe(spec_, odometer_.box());
        earlier_work_ = odometer_.work - std::exchange(level_start_, odometer_.work);
        odometer_.widen(specs::box_at(spec_, ++level_));
    }

    // Of several inputs with one text, the reader's is the one that counts.
    bool reads_back() {
        if (!spec_.syntax().ambiguous) return true;
        const std::string text = print_input(spec_, input_);
        odometer_.work += 50 + text.size();
        const auto is_same = [&](bool strict) {
            const auto again = read_input(spec_, text, strict);
            return std::holds_alternative<Input>(again) && std::get<Input>(again) == input_;
        };
        return is_same(true) && is_same(false);
    }

    InputSpec spec_;
    specs::Odometer odometer_;
    Input input_;
    int level_ = 0;
    std::uint64_t level_start_ = 0;
    std::uint64_t earlier_work_ = 0;
    bool has_given_ = false;
    bool is_over_ = false;
};

Enumerator::Enumerator(InputSpec spec) : search_(std::make_unique<Search>(std::move(spec))) {}
Enumerator::Enumerator(Enumerator&&) noexcept = default;
Enumerator& Enumerator::operator=(Enumerator&&) noexcept = default;
Enumerator::~Enumerator() = default;

std::optional<Input> Enumerator::next() {
    return search_->next();
}

std::string Enumerator::covered() const {
    return search_->covered;
}

bool Enumerator::exhausted() const {
    return search_->exhausted;
}

}  // namespace gauntlet
