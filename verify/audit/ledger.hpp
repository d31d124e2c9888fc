// Judges a document's numbers by the values that the cases computed. docs/audit.md has the rule.
#pragma once

#include <map>

#include "audit/printed_numbers.hpp"
#include "claims/result.hpp"

namespace everypath::verify {

class Ledger {
public:
    /// The results must outlive it.
    explicit Ledger(const std::vector<CaseResult>& cases);

    ClaimResult judge(const Printed& number);
    /// `grouped` is the same document as read with `groups_by_any_space`. The computed values choose between the two.
    std::vector<ClaimResult> judge_all(const std::vector<Printed>& numbers, const std::vector<Printed>& grouped);

private:
    struct Entry {
        const ClaimResult* claim;
        const ClaimValue* value;
    };
    /// A computed value to some number of digits.
    struct Rounded {
        Entry entry;
        Digits nearest, truncated;
        bool is_tie;
    };
    struct Table {
        /// By decade: those in it and in the two beside it.
        std::map<long, std::vector<Rounded>> nearby;
        /// How many different roundings each decade holds.
        std::map<long, double> crowds;
    };

    Table& rounded_to(std::size_t digits);
    bool judge_by_statement(const Printed& number, ClaimResult& result) const;
    void judge_by_value(const Printed& number, ClaimResult& result);
    void judge_fraction(const Printed& number, ClaimResult& result) const;

    std::vector<Entry> entries_;
    /// By the digits that a claim states.
    std::multimap<std::string, std::pair<Digits, Entry>> statements_;
    std::map<std::size_t, Table> tables_;
};

}  // namespace everypath::verify
