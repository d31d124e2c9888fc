#include "everypath/engines/peers.hpp"

#include <algorithm>
#include <sstream>

#include "everypath/engines/answer_text.hpp"

namespace everypath {

std::uint64_t fingerprint(const Program& program, const Constants<Ball>& constants,
                          std::initializer_list<std::size_t> others) {
    std::uint64_t hash = mix_hash(program.graph->size(), program.output_count);
    for (const std::size_t number : others) hash = mix_hash(hash, number);
    for (const Stage& stage : program.stages) {
        hash = mix_hash(hash, stage.draw);
        for (const Instruction& instruction : stage.code)
            hash = mix_hash(mix_hash(hash, static_cast<std::uint64_t>(instruction.op)), instruction.shift.offset);
    }
    for (const NodeId id : program.constants()) {
        const auto [low, high] = constants(id).double_bounds();
        hash = mix_hash(mix_hash(mix_hash(hash, id), std::bit_cast<std::uint64_t>(low)),
                        std::bit_cast<std::uint64_t>(high));
    }
    return hash;
}

bool Peers::agree_on(std::uint64_t fingerprint) {
    if (!is_in_step_) return false;
    const std::string mine = std::to_string(subject) + " " + std::to_string(fingerprint);
    return is_in_step_ = std::ranges::all_of(gather(mine), [&](const std::string& theirs) { return theirs == mine; });
}

std::optional<std::vector<Answer<Ball>>> join_parts(Peers& peers, std::optional<std::span<const Answer<Ball>>> part,
                                                    std::span<const Op> ops) {
    std::string mine;
    for (const Answer<Ball>& answer : part.value_or(std::span<const Answer<Ball>>()))
        mine += answer_text(answer) + "\n";
    const std::vector<std::string> messages = peers.gather(mine);
    if (std::ranges::any_of(messages, &std::string::empty)) return std::nullopt;
    std::vector<Answer<Ball>> whole;
    for (const std::string& message : messages) {
        std::istringstream text(message);
        for (std::size_t i = 0; i < ops.size(); ++i) {
            Answer<Ball> answer = read_answer(text);
            if (i == whole.size()) {
                whole.push_back(std::move(answer));
                continue;
            }
            // On a tie the earlier rank keeps its witness, as the earlier task does in one process.
            if (starts_above(answer.value, whole[i].value)) whole[i].witness = std::move(answer.witness);
            whole[i].value =
                ops[i] == Op::expectation ? whole[i].value + answer.value : max(whole[i].value, answer.value);
        }
    }
    return whole;
}

}  // namespace everypath
