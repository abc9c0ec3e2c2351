// Counts how often each rule fires. The report has a line for each rule, which starts with its
// count, and one run's counts can be added to the report of the runs before it.
#pragma once

#include "tessel/tools/trace.hpp"

#include <charconv>
#include <map>

namespace tessel::tools {

class Coverage {
public:
  explicit Coverage(const Rules &rules) : rules_(rules), counts_(rules.ruleCount()) {}

  /// Code that was thrown away covers nothing.
  void add(const Trace &trace) {
    if (!trace.misses.empty())
      return;
    for (const Firing &firing : trace.firings)
      for (const RuleId rule : firing.form->rules)
        ++counts_[index(rule)];
  }

  /// Keeps the lines of `earlier` that are for other rules. Empty if `earlier` is no report.
  std::optional<std::string> report(std::string_view earlier = {}) const {
    Tally tally;
    for (const auto piece : std::views::split(earlier, '\n')) {
      std::string_view line(piece.begin(), piece.end());
      line.remove_suffix(line.ends_with('\r') ? 1 : 0);
      if (line.empty())
        continue;
      std::uint64_t count = 0;
      const auto [end, error] = std::from_chars(line.data(), line.data() + line.size(), count);
      line.remove_prefix(end - line.data());
      if (error != std::errc() || !line.starts_with('\t'))
        return std::nullopt;
      tally.add(std::string(line), count);
    }
    for (std::size_t id = 0; id < counts_.size(); ++id)
      tally.add("\t" + std::string(rules_.place(idAt<RuleId>(id))) + "\t" +
                    std::string(rules_.spelling(idAt<RuleId>(id))),
                counts_[id]);

    std::string text;
    for (const auto &[rule, count] : tally.lines)
      text += std::to_string(count) + rule + "\n";
    return text;
  }

private:
  struct Tally {
    void add(const std::string &rule, std::uint64_t count) {
      const auto [entry, isNew] = positions.try_emplace(rule, lines.size());
      if (isNew)
        lines.emplace_back(rule, 0);
      lines[entry->second].second += count;
    }

    std::vector<std::pair<std::string, std::uint64_t>> lines;
    std::map<std::string, std::size_t> positions;
  };

  const Rules &rules_;
  std::vector<std::uint64_t> counts_;
};

} // namespace tessel::tools
