#include "formats/snapshot/cell_reader.h"

#include "base/os/memory.h"
#include "life/pattern_size.h"

namespace petri::snapshot {
namespace {

struct StoredBranch {
  int level;
  std::array<std::uint32_t, 4> children;
};

// All that can be made of a record without those before it.
struct DecodedRecord {
  std::vector<NodePtr> leaves;
  std::vector<StoredBranch> branches;
  std::optional<CellPoint> origin;  // Set if it ends a part.
  std::size_t memory_bytes = 0;
};

std::uint32_t take_count(Decoder& content, std::size_t most) {
  const auto count = content.take<std::uint32_t>();
  if (count > most) throw Damaged("a record has too many nodes");
  return count;
}

NodePtr take_leaf(Decoder& content) {
  Block block{content.take<decltype(Block::rows)>()};
  if (content.take<std::uint8_t>() != 0) {
    block.states.assign(Block::side * Block::side, 1);
    block.for_each_cell([&](int x, int y, std::uint8_t) {
      if ((block.states[y * Block::side + x] = content.take<std::uint8_t>()) == 0)
        throw Damaged("a live cell has the state 0");
    });
  }
  NodePtr leaf = PatternNode::leaf(std::move(block));
  if (!leaf) throw Damaged("a block is empty");
  return leaf;
}

DecodedRecord decoded(std::string_view bytes) {
  Decoder content(bytes);
  DecodedRecord record;
  record.leaves.resize(take_count(content, max_record_leaves));
  for (NodePtr& leaf : record.leaves) {
    leaf = take_leaf(content);
    record.memory_bytes += pattern_leaf_bytes + leaf->block().states.size();
  }
  record.branches.resize(take_count(content, max_record_branches));
  for (StoredBranch& branch : record.branches)
    branch = {content.take<std::uint8_t>(), content.take<std::array<std::uint32_t, 4>>()};
  record.memory_bytes += record.branches.size() * pattern_branch_bytes;
  if (content.take<std::uint8_t>() != 0) record.origin = content.take<CellPoint>();
  return record;
}

// Joins the nodes of one part after another.
class PartLinker {
 public:
  bool is_in_a_part() const { return !leaves_.empty(); }

  // The part that the record ends, if any.
  std::optional<Pattern> add(DecodedRecord record) {
    std::ranges::move(record.leaves, std::back_inserter(leaves_));
    for (const StoredBranch& branch : record.branches) branches_.push_back(linked(branch));
    if (!record.origin) return std::nullopt;
    const NodePtr root = !branches_.empty() ? branches_.back()
                         : !leaves_.empty() ? leaves_.back()
                                            : nullptr;
    *this = {};
    try {
      return Pattern(root, *record.origin);
    } catch (const Error& error) {
      throw Damaged(error.what());
    }
  }

 private:
  NodePtr linked(const StoredBranch& branch) const {
    const std::vector<NodePtr>& nodes = branch.level == Block::level + 1 ? leaves_ : branches_;
    Quadrants children;
    for (int at = 0; at < 4; ++at) {
      const std::uint32_t number = branch.children[at];
      if (number == 0) continue;
      if (number > nodes.size() || nodes[number - 1]->level() != branch.level - 1)
        throw Damaged("a node has a child that does not fit it");
      children[at] = nodes[number - 1];
    }
    if (branch.level > PatternNode::max_level || children == Quadrants{})
      throw Damaged("a node is empty or too large");
    return PatternNode::branch(branch.level, std::move(children));
  }

  std::vector<NodePtr> leaves_;
  std::vector<NodePtr> branches_;
};

}  // namespace

void read_parts(const ByteSource& source, std::span<const RecordPlace> records,
                const Workers& workers, const Checkpoint& checkpoint,
                const std::function<void(const std::vector<Pattern>&)>& take) {
  const std::size_t batch = std::min(4 * workers.threads(), 32);
  PartLinker linker;
  for (std::size_t first = 0; first < records.size(); first += batch) {
    checkpoint.throw_if_stopped(static_cast<double>(first) / static_cast<double>(records.size()));
    std::vector<DecodedRecord> unlinked(std::min(batch, records.size() - first));
    workers.for_each(unlinked.size(), [&](std::size_t at, int) {
      unlinked[at] = decoded(records[first + at].content(source));
    });

    std::vector<Pattern> parts;
    std::size_t bytes = 0;
    for (DecodedRecord& record : unlinked) {
      bytes += record.memory_bytes;
      if (std::optional<Pattern> part = linker.add(std::move(record)))
        parts.push_back(std::move(*part));
    }
    // A small file can stand for any amount of memory, so make sure of room for as much again.
    require_memory(2.0 * static_cast<double>(bytes), "reading more of it", "close other programs");
    take(parts);
  }
  if (linker.is_in_a_part()) throw Damaged("its last part has no end");
}

}  // namespace petri::snapshot
