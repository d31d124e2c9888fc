// What checking found, as plain text and numbers for the reports.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "language/syntax.hpp"

namespace everypath::verify {

enum class Verdict : std::uint8_t {
    holds,
    violated,
    undecided,
    trusted,
    unreached,
    supported,
    unsupported,
    // Of a number in a document.
    confirmed,
    contradicted,
    unchecked
};

std::string_view spelling(Verdict verdict);

/// A number, or a list or record of them.
struct Quantity {
    /// For people. Its digits are certified.
    std::string text;
    /// Each is empty if it is not known. The ends are decimals rounded outward.
    std::string exact{}, lower{}, upper{};
    /// Whether `text` has all the digits that were asked for.
    bool complete = true;
    /// A record's field.
    std::string name{};
    std::optional<std::vector<Quantity>> entries{};
};

struct Chance {
    Quantity value, probability;
};

/// A path on which a claim fails.
struct Witness {
    /// No failing path is further from holding.
    bool is_worst = true;
    std::vector<std::string> draws{};
    /// Empty for a solver's hypothesis, whose draws are only the start of a path.
    std::string replay{};
    /// Of all the paths on which it fails.
    std::optional<Quantity> probability{};
};

/// A number that a claim compares or shows.
struct ClaimValue {
    /// Its place within the claim.
    std::string name;
    Ball enclosure;
    /// It may stand behind a document's number; and it was typed, not computed.
    bool is_evidence = true, is_literal = false;
    /// The digits that the claim gives for it, and whether they are proved wrong.
    std::optional<PrintedNumber> stated{};
    bool is_misstated = false;
};

/// A solver's run beside its bound. The doubles are for drawing only.
struct RunSummary {
    struct Figure {
        std::string text;
        double size = 0;
    };
    Figure mean, bound;
    std::vector<Figure> terms;
    /// Each gap with its probability. Empty if there are too many.
    std::vector<std::pair<double, double>> law;
};

struct ClaimResult {
    Place place;
    ClaimKind kind = ClaimKind::check;
    std::string label{};
    /// As written.
    std::string text{};
    /// About the condition, so a `refute` passes when this is `violated`.
    Verdict verdict = Verdict::undecided;
    std::optional<Quantity> left{}, right{};
    std::string relation{}, ratio{};
    /// Which pass and which entry the sides are from, such as "k = 3, entry [2]".
    std::string where{};
    bool tight = false;
    /// It is violated, but a hypothesis failed before it.
    bool outside_theorem = false;
    /// It is violated, and a counterexample only if these hypotheses before it are true.
    std::vector<std::string> rests_on{};
    std::string paths = "1";
    std::string engine{};
    /// After a cross-check: the engine that repeated it, or empty if none could.
    std::optional<std::string> repeated_by{};
    std::vector<std::string> notes{};
    std::optional<Witness> witness{};
    std::vector<Chance> distribution{};

    /// Gathered only if the settings ask.
    std::vector<ClaimValue> values{};
    std::vector<RunSummary> runs{};
    /// It fails whatever its verdict: a saved value has changed, or an unchecked number was required.
    bool is_rejected = false;

    /// Its label, or else its line, for naming it in a sentence.
    std::string name() const { return label.empty() ? "line " + std::to_string(place.line) : label; }
    const std::string& title() const { return label.empty() ? text : label; }
    bool is_about_a_document() const { return verdict >= Verdict::confirmed; }
    bool passed() const;
    bool failed() const { return is_rejected || (!passed() && verdict != Verdict::undecided); }
};

struct CaseResult {
    std::string file;
    std::vector<ClaimResult> claims{};
    std::optional<InputError> error{};
};

enum class Status : std::uint8_t { passed = 0, failed = 1, bad_input = 2, undecided = 3 };

struct Totals {
    std::size_t passed = 0, failed = 0, undecided = 0, bad_files = 0;
    /// Among those passed.
    std::size_t trusted = 0, unchecked = 0;
    /// Among those failed.
    std::size_t contradicted = 0;
    /// By a cross-check.
    std::size_t repeated = 0, not_repeated = 0;
    /// They are a document's numbers, not claims.
    bool are_numbers = false;

    void add(const CaseResult& result);
    Status status() const;
};

}  // namespace everypath::verify
