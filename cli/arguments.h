// A command line after parsing. Values stay text until a command asks for them.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"

namespace gauntlet {

struct CommandInfo;

class Arguments {
public:
    Arguments(const CommandInfo& command, const std::vector<std::string>& words);

    const std::vector<std::string>& as_typed() const { return as_typed_; }  // from the command's name on
    const std::vector<std::string>& operands() const { return operands_; }
    bool runs_programs() const { return runs_programs_; }  // which its operands name
    bool takes(const std::string& option) const { return std::ranges::count(option_names_, option) > 0; }
    bool has(const std::string& option) const { return values_.contains(option); }
    std::optional<std::string> value(const std::string& option) const;
    std::vector<std::string> values(const std::string& option) const;

    // For what the user has left to gauntlet.
    void add_operand(std::string operand) { operands_.push_back(std::move(operand)); }
    void remove_operand(const std::string& operand) { std::erase(operands_, operand); }
    void set(const std::string& option, std::vector<std::string> values) {
        values_[option] = std::move(values);
    }

    // Calls `use` on each value, and puts the option's name before a UserError that has no place of its own.
    template <class Use>
    void each(const std::string& option, Use use) const {
        for (const std::string& typed : values(option)) {
            try {
                use(typed);
            } catch (const UserError& error) {
                refuse(option, typed, error.what());
            }
        }
    }

    template <class Parser>
    auto parsed(const std::string& option, Parser parser) const {
        std::optional<decltype(parser(std::string()))> result;
        each(option, [&](const std::string& typed) { result = parser(typed); });
        return result;
    }

private:
    [[noreturn]] static void refuse(const std::string& option, const std::string& typed,
                                    const std::string& why);

    std::vector<std::string> as_typed_;
    std::vector<std::string_view> option_names_;
    bool runs_programs_;
    std::vector<std::string> operands_;
    std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace gauntlet
