#include "formats/zip_reader.h"

#include <fmt/format.h>
#include <minizip/unzip.h>

#include <algorithm>
#include <utility>

#include "base/os/memory.h"
#include "base/text.h"
#include "formats/text_encoding.h"
#include "formats/zip_bytes.h"

namespace petri {
namespace {

// Its name goes into `name`, as far as that has room.
std::optional<unz_file_info64> present_zip_entry(void* zip, std::string& name) {
  unz_file_info64 info{};
  if (unzGetCurrentFileInfo64(zip, &info, name.data(), name.size(), nullptr, 0, nullptr, 0) !=
      UNZ_OK)
    return std::nullopt;
  name.resize(std::min<std::size_t>(name.size(), info.size_filename));
  return info;
}

}  // namespace

ZipReader::ZipReader(std::string bytes, std::string_view name, std::uint64_t max_bytes)
    : name_(name),
      max_bytes_(max_bytes),
      bytes_(std::make_unique<ZipBytes>(ZipBytes{std::move(bytes)})),
      zip_(nullptr, [](void* zip) { return unzClose(zip); }) {
  // Versions of minizip differ on whether a zip file with nothing in it is sound.
  if (bytes_->bytes.starts_with("PK\x05\x06")) return;
  zlib_filefunc64_def file = bytes_->as_file();
  zip_.reset(unzOpen2_64("zip", &file));
  if (zip_ == nullptr) refuse_damage();
  int status = unzGoToFirstFile(zip_.get());
  for (; status == UNZ_OK; status = unzGoToNextFile(zip_.get())) list_present_file();
  if (status != UNZ_END_OF_LIST_OF_FILE) refuse_damage();
}

ZipReader::~ZipReader() = default;

void ZipReader::list_present_file() {
  constexpr std::size_t max_path_bytes = 4096;
  std::string path(max_path_bytes, '\0');
  unz64_file_pos place{};
  if (!present_zip_entry(zip_.get(), path) || unzGetFilePos64(zip_.get(), &place) != UNZ_OK)
    refuse_damage();
  std::replace(path.begin(), path.end(), '\\', '/');  // As some programs on Windows write them.
  path = one_line(path);
  if (path.ends_with('/')) return;
  const Place kept{static_cast<std::uint64_t>(place.pos_in_zip_directory), place.num_of_file};
  if (places_.try_emplace(path, kept).second) paths_.push_back(path);
}

std::optional<std::string> ZipReader::unpack(const std::string& path, std::uint64_t max_file_bytes,
                                             const Checkpoint& checkpoint) {
  const auto found = places_.find(path);
  if (found == places_.end()) return std::nullopt;
  unz64_file_pos place{};
  place.pos_in_zip_directory =
      static_cast<decltype(place.pos_in_zip_directory)>(found->second.offset);
  place.num_of_file = found->second.number;
  if (unzGoToFilePos64(zip_.get(), &place) != UNZ_OK) refuse_damage();
  std::string no_name;
  const std::optional<unz_file_info64> info = present_zip_entry(zip_.get(), no_name);
  if (!info) refuse_damage();

  const auto refuse = [&](std::string_view cause) {
    throw Error(fmt::format("{}: {} {}", name_, path, cause));
  };
  constexpr unsigned long is_encrypted = 1;
  if ((info->flag & is_encrypted) != 0) refuse("has a password; unpack it first");
  if (info->compression_method != 0 && info->compression_method != Z_DEFLATED)
    refuse("is packed by a method other than deflate; unpack it first");
  const std::uint64_t size = info->uncompressed_size;
  // Files may overlap, so that even reading them is more work than the zip file's size suggests.
  spend(std::max<std::uint64_t>(size, info->compressed_size));
  if (size > max_file_bytes)
    refuse(
        fmt::format("is over the limit of {}", format_bytes(static_cast<double>(max_file_bytes))));
  require_memory(static_cast<double>(size), fmt::format("{}: unpacking", name_),
                 "free some memory");

  if (unzOpenCurrentFile(zip_.get()) != UNZ_OK) refuse_damage();
  std::string bytes;
  bytes.reserve(static_cast<std::size_t>(std::min<std::uint64_t>(size, bytes.max_size())));
  std::string piece(1 << 15, '\0');
  // The size is only a claim, and it is damage if the bytes do not bear it out.
  while (const int got = unzReadCurrentFile(zip_.get(), piece.data(), piece.size())) {
    if (got < 0 || bytes.size() + got > size) refuse_damage();
    bytes.append(piece, 0, got);
    checkpoint.throw_if_stopped(static_cast<double>(bytes.size()) / static_cast<double>(size));
  }
  if (unzCloseCurrentFile(zip_.get()) != UNZ_OK || bytes.size() != size) refuse_damage();
  return bytes;
}

void ZipReader::spend(std::uint64_t bytes) {
  if (bytes > max_bytes_ - spent_bytes_) {
    throw Error(fmt::format(
        "{}: unpacks to more than {}, the limit for a zip file of its size; unpack it first", name_,
        format_bytes(static_cast<double>(max_bytes_))));
  }
  spent_bytes_ += bytes;
}

void ZipReader::refuse_damage() const {
  throw Error(
      fmt::format("{}: the zip file is damaged or cut short; get a whole copy of it", name_));
}

}  // namespace petri
