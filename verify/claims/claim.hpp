// A claim as constants on the graph, whose values settle its verdict.
#pragma once

#include "claims/result.hpp"
#include "language/traced_world.hpp"

namespace everypath::verify {

/// The constant conditions that settle one pass of a claim. Each is a maximum over paths, unless nothing in it is
/// random.
struct Questions {
    explicit Questions(const RecordedPass& recorded);

    const RecordedPass* pass;
    NodeId undefined, reached;
    /// With every trusted hypothesis taken as true; under some assumption about them; under every assumption.
    NodeId fails = Graph::zero, may_fail = Graph::zero, must_fail = Graph::zero;
    /// How near an inequality comes to failing, at most: not a condition, and needed only for the report.
    std::optional<NodeId> closest;
};

struct Claim {
    const Statement* statement = nullptr;
    std::vector<Questions> passes{};

    /// Null unless it is one of a solver's hypotheses.
    const HypothesisNote* hypothesis() const { return passes.empty() ? nullptr : passes[0].pass->hypothesis.get(); }
    ClaimKind kind() const { return hypothesis() != nullptr ? ClaimKind::assume : statement->claim; }

    Verdict verdict = Verdict::undecided;
    /// The effort that settled it.
    int effort = 0;
    /// The first pass that fails, or else that is in doubt.
    const Questions* culprit = nullptr;
    /// Whether it could not be told if the culprit's values are defined.
    bool may_be_undefined = false;
    /// It is false if the trusted hypotheses are true, but not otherwise.
    bool turns_on_trust = false;
};

/// A claim is proved undefined on some path.
struct UndefinedClaim : InputError {
    explicit UndefinedClaim(const InputError& cause) : InputError(cause) {}
};

/// By how much the comparison's sides are the wrong way round or apart. Negative when an inequality has room.
Traced excess(const Comparison<Traced>& comparison);
bool is_inequality(Relation relation);

/// Whether so few draws lie behind a node that enumerating them takes no time.
bool is_quick(const Graph& graph, NodeId id);

/// The module's claims in the order of reading, each with its passes. A solver's hypotheses come just before the
/// statement that read its bound.
std::vector<Claim> gather_claims(const TracedWorld& world);

/// Climbs through the efforts until each claim has its verdict. Throws UndefinedClaim.
/// The calculator's last effort is only for printing very many digits.
void settle(const TracedWorld& world, std::vector<Claim>& claims, int efforts = Calculator::efforts - 1);

}  // namespace everypath::verify
