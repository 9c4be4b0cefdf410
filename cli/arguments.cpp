#include "cli/arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

#include "base/lookalikes.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/options.h"

namespace gauntlet {
namespace {

namespace po = boost::program_options;

[[noreturn]] void refuse_unknown(const CommandInfo& command, const std::string& typed) {
    std::vector<std::string> names;
    for (const std::string_view name : command.option_names()) names.push_back(fmt::format("--{}", name));
    const std::string name = typed.substr(0, typed.find('='));
    std::string help = suggestion(name, names);
    for (const std::string& known : names) {
        if (name.size() > 3 && (known.starts_with(name) || name.starts_with(known)))
            help = fmt::format("; did you mean '{}'?", known);
    }
    throw UserError(fmt::format("{} has no option {}{}", command.name, name,
                                help.empty() ? fmt::format("; see gauntlet {} --help", command.name) : help));
}

}  // namespace

Arguments::Arguments(const CommandInfo& command, const std::vector<std::string>& words)
    : as_typed_(words),
      option_names_(command.option_names()),
      runs_programs_(command.operands.find("PROGRAM") != std::string_view::npos && takes("time-limit")) {
    as_typed_.emplace(as_typed_.begin(), command.name);
    po::options_description known;
    for (const std::string_view name : option_names_) {
        const Option& option = option_named(name);
        const std::string names =
            option.letter == 0 ? std::string(name) : fmt::format("{},{}", name, option.letter);
        known.add_options()(names.c_str(), new po::untyped_value(option.value.empty()));
    }
    std::vector<po::option> found;
    try {
        const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
        found = po::command_line_parser(words).options(known).style(style).allow_unregistered().run().options;
    } catch (const po::error& error) {
        throw UserError(error.what());
    }
    for (const po::option& option : found) {
        if (option.unregistered) refuse_unknown(command, option.original_tokens.front());
        const std::string typed = option.value.empty() ? "" : option.value.front();
        if (option.position_key >= 0) {
            operands_.push_back(typed);
            continue;
        }
        if (has(option.string_key) && !option_named(option.string_key).repeatable && !option.value.empty())
            throw UserError(fmt::format("--{} is given twice", option.string_key));
        const bool is_option =
            typed.starts_with("--") && std::ranges::count(command.option_names(), typed.substr(2)) > 0;
        if (is_option || (typed.empty() && !option.value.empty() && !option.string_key.ends_with("args") &&
                          option.string_key != "flags"))
            throw UserError(fmt::format("--{} needs a value: {}", option.string_key,
                                        option_named(option.string_key).value));
        values_[option.string_key].push_back(typed);
    }
}

std::optional<std::string> Arguments::value(const std::string& option) const {
    return has(option) ? std::optional(values_.at(option).back()) : std::nullopt;
}

std::vector<std::string> Arguments::values(const std::string& option) const {
    return has(option) ? values_.at(option) : std::vector<std::string>();
}

void Arguments::refuse(const std::string& option, const std::string& typed, const std::string& why) {
    if (why.ends_with('^')) throw UserError(why);
    const std::optional<Lookalike> pasted = first_lookalike(typed);
    throw UserError(
        fmt::format("--{}: {}{}", option, why, pasted ? fmt::format("; it has {}", pasted->name) : ""));
}

}  // namespace gauntlet
