// nlohmann/json parses a file, rewrites it, and takes it through CBOR and back.
#include <nlohmann/json.hpp>

#include "support.h"

int main() try {
  const auto *text =
      static_cast<const char *>(readFile("/usr/share/iso-codes/json/iso_3166-2.json"));
  const auto document = nlohmann::json::parse(text);
  nlohmann::json byType;
  for (const auto &region : document.at("3166-2")) {
    auto &list = byType[region.at("type").get<std::string>()];
    list.push_back({region.at("name"), list.size(), 1.0 / static_cast<double>(list.size() + 1)});
  }
  const std::string printed = nlohmann::json::from_cbor(nlohmann::json::to_cbor(byType)).dump(2);
  printf("%zu types: %08x\n", byType.size(), checksum(printed.data(), printed.size()));
  return nlohmann::json::parse("[1, {]").is_array();
} catch (const std::exception &error) {
  puts(error.what());
}
