#include "judge/packages/audit.h"

#include <fmt/core.h>
#include <openssl/sha.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "base/error.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "base/text.h"
#include "judge/cases.h"

namespace gauntlet {
namespace {

class Audit {
public:
    explicit Audit(Jury& jury) : jury_(jury), problem_(jury.problem()) {}

    // Each returns the complaints, a line each.
    std::string of_test(const PackageTest& entry, Referee& referee) {
        const Test& test = entry.test;
        show_progress("validating " + test.name);
        std::string complaints = against_hash(test.input, entry.input_sha256, test.name + ".in") +
                                 against_hash(test.answer, entry.answer_sha256, test.name + ".out");
        if (jury_.validators().empty() && !problem_.spec) return complaints;
        Case given = read_case(test, problem_);
        const bool is_stored = is_within(test.input, problem_.folder);
        const std::string origin = is_stored ? display_path(test.input) : "the generated test " + test.name;
        if (const auto reason = why_invalid(given, origin, referee)) return complaints + *reason + "\n";
        ++validated;
        const Case as_saved{.text = read_file(test.input), .settings = test.settings};
        if (as_saved.text != given.text && ask_validators({&as_saved, 1}, referee).front())
            jury_.warn(origin +
                       " is valid only with its line ends mended, as gauntlet does and judges do not");
        return complaints;
    }

    std::string of_jury_test(const JuryTest& entry, Referee& referee) {
        const Test& test = entry.test;
        const bool tests_validators = entry.output.empty();
        if (tests_validators ? jury_.validators().empty() : jury_.interactor() && !jury_.checker()) {
            jury_.warn(test.name + " is not run, for want of a program that it would test");
            return "";
        }
        // A validator's test may well be about a line end.
        const Case given = tests_validators ? Case{.text = read_file(test.input), .settings = test.settings}
                                            : read_case(test, problem_);
        std::optional<std::string> refusal;
        if (!tests_validators) {
            Judgement judgement{.run = {.output = read_file(entry.output)}};
            referee.check(given, given.answer.value_or(""), judgement);
            if (judgement.verdict == Verdict::je) throw JuryError(test.name + ": " + judgement.message);
            if (judgement.verdict != Verdict::ac) refusal = judgement.message;
        } else if (const std::optional<Objection> objection = ask_validators({&given, 1}, referee).front()) {
            refusal = objection->message;
        }
        if (entry.is_good != refusal.has_value()) {
            ++jury_tests_passed;
            return "";
        }
        return fmt::format("{} should be {}\n", display_path(tests_validators ? test.input : entry.output),
                           refusal            ? "accepted, but: " + *refusal
                           : tests_validators ? "refused, but every validator accepts it"
                                              : "refused, but the checker accepts it");
    }

    std::atomic<std::size_t> validated = 0;
    std::atomic<std::size_t> hashes_matched = 0;
    std::atomic<std::size_t> jury_tests_passed = 0;

private:
    std::string against_hash(const fs::path& file, const std::string& pinned, const std::string& key) {
        if (pinned.empty()) return "";
        const std::string hash = sha256_hex(read_file(file));
        if (hash != pinned)
            return fmt::format("{}: {}: it pins {}, but the file has {}\n",
                               display_path(problem_.folder / "hash.json"), key, pinned, hash);
        ++hashes_matched;
        return "";
    }

    Jury& jury_;
    const Problem& problem_;
};

}  // namespace

void audit_tests(Jury& jury, PackageReport& report) {
    constexpr std::size_t most_shown = 10;
    const Package& package = *jury.problem().package;
    const std::size_t tests = package.tests.size();
    Audit audit(jury);
    std::vector<std::string> complaints(tests + package.jury_tests.size());
    parallel_for(complaints.size(), jury.workshop().workers(), [&](std::size_t index, std::size_t worker) {
        Referee& referee = jury.referee(worker);
        complaints[index] = index < tests ? audit.of_test(package.tests[index], referee)
                                          : audit.of_jury_test(package.jury_tests[index - tests], referee);
    });
    std::erase(complaints, "");
    if (const std::size_t count = complaints.size(); count > 0) {
        complaints.resize(std::min(count, most_shown));
        throw UserError(fmt::format("{} of this package {} at fault:\n{}{}", counted(count, "test"),
                                    count == 1 ? "is" : "are", joined(complaints, ""),
                                    count > most_shown ? "…" : ""));
    }
    report.inputs_validated = audit.validated;
    report.hashes_matched = audit.hashes_matched;
    report.jury_tests_passed = audit.jury_tests_passed;
}

std::string sha256_hex(std::string_view bytes) {
    std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
    SHA256(reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size(), digest.data());
    std::string hex;
    for (const unsigned byte : digest) hex += fmt::format("{:02x}", byte);
    return hex;
}

}  // namespace gauntlet
