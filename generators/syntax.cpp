#include "generators/syntax.h"

#include "base/error.h"

namespace gauntlet {

void Syntax::fail(std::size_t offset, const std::string& message) const {
    throw UserError(message_at(origin, text, place_of(text, offset), message));
}

}  // namespace gauntlet
