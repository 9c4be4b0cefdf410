// One term or one field in the spec language. Throws a UserError for what no spec can say.
#pragma once

#include "generators/statement/traits.h"

namespace gauntlet::statement {

class FieldWriter {
public:
    FieldWriter(const Layout& layout, const Sorted& sorted) : layout_(layout), sorted_(sorted) {}

    // `user` is the field whose bound or rule it is.
    std::string term_text(const Term& given, const Field* user = nullptr);

    // Takes out of `conditions` those that it writes as a part of the field.
    std::string field_text(FieldId id, std::vector<Term>& conditions);

    // `sizes` is "" for one value, or such as "[n]". A table's zero diagonal is left to the caller.
    std::string declaration(FieldId id, const std::string& sizes, bool is_table = false);
    std::string properties_text(FieldId id, bool is_table = false) const;
    std::string range_text(FieldId id);
    std::string letters_text(FieldId id) const;

    // After a string the word would be about its letters, so for whole strings it is a statement of its own.
    bool are_distinct_words(FieldId id) const;
    bool starts_at_zero(FieldId id) const;
    // Its values are exactly the labels of `count` things.
    bool has_labels_of(FieldId id, const Term& count) const;

    bool uses_counter = false;  // set by each text that has `i`

private:
    // A value of another line's array is the one with the same index.
    std::string leaf_text(const Term& leaf, const Field* user, bool is_aggregated);
    // The spec counts from 1, wherever the statement starts.
    Term counted_from_one(Term term, const Field& user) const;

    const Layout& layout_;
    const Sorted& sorted_;
};

}  // namespace gauntlet::statement
