#include "base/failure.h"

#include <new>

namespace petri {

std::string Failure::text_for_player() const {
  if (obstacle == Obstacle::MemoryBudget) return message + "; start Petri with a larger budget";
  if (obstacle == Obstacle::ForcedEngine)
    return message + "; start Petri without choosing an engine";
  return message;
}

void Failure::raise() const {
  if (kind == Kind::Cancelled) throw Cancelled();
  if (kind == Kind::OutOfMemory) throw MemoryError(message, obstacle);
  if (kind == Kind::File) throw FileError(message);
  throw Error(message, obstacle);
}

std::optional<Failure> failure_of(const std::function<void()>& work) {
  try {
    work();
    return std::nullopt;
  } catch (const Cancelled& error) {
    return Failure{Failure::Kind::Cancelled, error.what()};
  } catch (const MemoryError& error) {
    return Failure{Failure::Kind::OutOfMemory, error.what(), error.obstacle()};
  } catch (const FileError& error) {
    return Failure{Failure::Kind::File, error.what()};
  } catch (const Error& error) {
    return Failure{Failure::Kind::Error, error.what(), error.obstacle()};
  } catch (const std::bad_alloc&) {
    return Failure{Failure::Kind::OutOfMemory, "there is not enough memory for that"};
  } catch (const std::exception& error) {
    return Failure{Failure::Kind::Error, error.what()};
  }
}

}  // namespace petri
