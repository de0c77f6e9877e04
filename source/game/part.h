#pragma once

#include <array>
#include <optional>
#include <utility>
#include <vector>

#include "base/checkpoint.h"

namespace petri {

class Messages;

// What Esc undoes, first things first.
enum class Escape { LongWork, Gesture, Dialog, Aid, Stamp, Selection, Cursor, Mode };
inline constexpr std::array escape_order{Escape::LongWork, Escape::Gesture, Escape::Dialog,
                                         Escape::Aid,      Escape::Stamp,   Escape::Selection,
                                         Escape::Cursor,   Escape::Mode};

// A piece of the game, or of one board, that takes part in the loop.
class Part {
 public:
  Part() = default;
  Part(const Part&) = delete;
  Part& operator=(const Part&) = delete;
  virtual ~Part() = default;

  // Once a frame. What it throws becomes a message.
  virtual void update(double /*now_seconds*/) {}
  // When it next needs that, if nothing else happens.
  virtual std::optional<double> due_seconds(double /*now_seconds*/) const { return std::nullopt; }
  // Of long work.
  virtual std::optional<Progress> progress() const { return std::nullopt; }
  // True if it had something of that kind to undo.
  virtual bool escape(Escape /*kind*/) { return false; }
  // The game is closing.
  virtual void stop() {}
};

// The earlier of two moments, either of which may be never.
std::optional<double> sooner(std::optional<double> a_seconds, std::optional<double> b_seconds);

// Parts as one, each asked in its turn.
class PartList : public Part {
 public:
  PartList(Messages& messages, std::vector<Part*> parts)
      : messages_(messages), parts_(std::move(parts)) {}

  void update(double now_seconds) override;
  std::optional<double> due_seconds(double now_seconds) const override;
  std::optional<Progress> progress() const override;
  bool escape(Escape kind) override;
  void stop() override;

 private:
  Messages& messages_;
  std::vector<Part*> parts_;
};

}  // namespace petri
