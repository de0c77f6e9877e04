#pragma once

#include <cstdint>
#include <string>

#include "base/text.h"
#include "scripting/lua/call.h"

namespace petri {

// How a cell that is put or pasted meets the one on the board.
enum class PutMode { Or, Copy, And, Xor, Not };

inline PutMode put_mode_of(const Call& call, int index) {
  if (!call.has(index)) return PutMode::Or;
  const std::string name = lower_case(call.text(index));
  if (name == "or") return PutMode::Or;
  if (name == "copy") return PutMode::Copy;
  if (name == "and") return PutMode::And;
  if (name == "xor") return PutMode::Xor;
  if (name == "not") return PutMode::Not;
  call.refuse(index, "'and', 'copy', 'not', 'or' or 'xor'");
}

// `put` is below `states`. Xor leaves the old state where the rule lacks the new one.
inline std::uint8_t put_state(PutMode mode, std::uint8_t old, std::uint8_t put, int states) {
  if (mode == PutMode::Or) return put != 0 ? put : old;
  if (mode == PutMode::Copy) return put;
  if (mode == PutMode::And) return put == old ? old : 0;
  if (mode == PutMode::Xor) return (old ^ put) < states ? old ^ put : old;
  return static_cast<std::uint8_t>(states - 1 - put);
}

}  // namespace petri
