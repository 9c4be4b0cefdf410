#include "generators/shrink/shrink.h"

#include <variant>

#include "generators/infer/infer.h"
#include "generators/read.h"
#include "generators/shrink/passes.h"
#include "generators/shrink/text_passes.h"

namespace gauntlet {
namespace {

using shrinking::Shrinker;
using shrinking::Trials;

// Runs `passes` on the text as an input of the shape that it seems to have.
std::string shrunk_by_shape(const std::string& text, Trials& trials, void (*passes)(Shrinker&)) {
    const std::optional<std::string> shape =
        trials.stopped() ? std::nullopt : infer_spec({text}, Bounds::open);
    if (!shape) return text;
    const InputSpec spec = InputSpec::parse(*shape, "inferred spec");
    Shrinker shrinker(spec, std::get<Input>(read_input(spec, text)), trials);
    // The spec may lay the text out differently, so only what the test has seen fail is returned.
    const shrinking::SpecimenPtr start = shrinker.best();
    passes(shrinker);
    const std::string best = shrinker.with_text(shrinker.best()).text;
    return shrinker.best() != start && shrinking::is_simpler_text(best, text) ? best : text;
}

}  // namespace

Shrunk shrink_input(const InputSpec& spec, Input failing, const ShrinkTest& test) {
    Trials trials(test, Trials::Inputs::passed);
    Shrinker shrinker(spec, std::move(failing), trials);
    trials.note_failing(shrinker.with_text(shrinker.best()).text);
    descend(shrinker);
    const bool settled = !trials.was_stopped();
    if (settled && test.on_settled) test.on_settled();
    escape(shrinker);
    return {shrinker.with_text(shrinker.best()), settled};
}

Shrunk shrink_text(const std::string& failing, const ShrinkTest& test) {
    Trials trials(test, Trials::Inputs::withheld);
    trials.note_failing(failing);
    std::string text = failing;
    for (int idle = 0; idle < shrinking::most_idle_rounds;) {
        const std::string before = text;
        text = shrunk_as_text(shrunk_by_shape(text, trials, shrinking::descend), trials);
        if (text == before) break;
        idle = shrinking::complexity_of(text) < shrinking::complexity_of(before) ? 0 : idle + 1;
    }
    const bool settled = !trials.was_stopped();
    if (settled && test.on_settled) test.on_settled();
    text = shrunk_by_shape(text, trials, shrinking::escape);
    return {{text}, settled};
}

}  // namespace gauntlet
