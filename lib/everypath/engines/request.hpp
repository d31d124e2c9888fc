// What an engine is asked, and what it answers.
#pragma once

#include <functional>
#include <optional>

#include "everypath/graph/graph.hpp"

namespace everypath {

/// `automatic` forecasts the cost and takes the cheapest engine that can decide.
enum class Engine : std::uint8_t { automatic, enumerate, cells, paths };

inline std::string_view spelling(Engine engine) {
    return std::array{"auto", "enumerate", "cells", "paths"}[static_cast<std::size_t>(engine)];
}

/// `Op::expectation` or `Op::maximum` of a random node.
struct Request {
    Op op;
    NodeId node;
};

template <class V>
struct Answer {
    V value;
    /// For a maximum: a possible path on which the node comes highest.
    Outcomes witness{};
};

/// Gives the value of a constant node.
template <class V>
using Constants = std::function<V(NodeId)>;

/// The largest value met so far, over rows of which some may turn out to have probability zero.
template <class T>
    requires requires(const T& a) {
        max(a, a);
        starts_above(a, a);
    }
struct Peak {
    /// The value on the best row that is certainly possible.
    std::optional<T> lead;
    /// The maximum over all rows.
    std::optional<T> top;
    bool doubtful = false;

    /// True if this value takes the lead.
    bool offer(const T& value, Truth possible) {
        if (refuted(possible)) return false;
        top = top ? max(*top, value) : value;
        doubtful = doubtful || !proved(possible);
        if (!proved(possible) || (lead && !starts_above(value, *lead))) return false;
        lead = value;
        return true;
    }

    /// True if the other's lead takes over.
    bool absorb(const Peak& other) {
        if (other.top) top = top ? max(*top, *other.top) : other.top;
        doubtful = doubtful || other.doubtful;
        return other.lead && offer(*other.lead, Truth::yes);
    }

    /// `convert` must be increasing.
    template <class V, std::invocable<const T&> Convert>
    V value(Convert convert) const {
        if (!lead) throw Undecided("no path could be shown to have a positive probability");
        return select(doubtful ? Truth::unknown : Truth::yes, convert(*top), convert(*lead));
    }
};

}  // namespace everypath
