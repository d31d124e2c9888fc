// Processes that check the same cases in step, so that they can divide a sweep among them.
#pragma once

#include <span>
#include <string>

#include "everypath/engines/program.hpp"
#include "everypath/numbers/ball.hpp"

namespace everypath {

class Peers {
public:
    virtual ~Peers() = default;
    virtual std::size_t rank() const = 0;
    virtual std::size_t count() const = 0;
    /// Every peer's message, by rank. It waits for them all, and does not return if one is lost.
    virtual std::vector<std::string> gather(const std::string& message) = 0;

    /// Whether every peer has come to the same work in the same case. After one no, each works alone for good: their
    /// files differ, or their clocks have led them apart.
    bool agree_on(std::uint64_t fingerprint);
    /// Each peer must call it last, so that none is left waiting.
    void leave() { agree_on(0); }

    /// A fingerprint of the case at hand.
    std::uint64_t subject = 0;

private:
    bool is_in_step_ = true;
};

/// Of a program with its constants, and of some other numbers.
std::uint64_t fingerprint(const Program& program, const Constants<Ball>& constants,
                          std::initializer_list<std::size_t> others);

/// Joins every peer's part of some sums and maxima; `ops` says which is which. Nothing unless all gave a part.
std::optional<std::vector<Answer<Ball>>> join_parts(Peers& peers, std::optional<std::span<const Answer<Ball>>> part,
                                                    std::span<const Op> ops);

}  // namespace everypath
