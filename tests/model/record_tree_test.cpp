#include "model/project/record_tree.h"

#include "tests/support.h"

namespace satchel::testing {
namespace {

using Reference = std::map<std::string, std::string>;

Reference contents(const RecordTree& tree, std::string_view first = {}) {
  Reference all;
  tree.scan(first, [&](const Record& record) {
    EXPECT_TRUE(all.empty() || all.rbegin()->first < record.key());
    return all.emplace(record.key(), record.body()).second;
  });
  return all;
}

void expect_diff_leads_from(Reference from, const Reference& to, const ChangeSet& changes) {
  for (const Change& change : changes) {
    const std::string key(change.key());
    EXPECT_NE(change.before.bytes(), change.after.bytes());
    EXPECT_EQ(change.before.body(), from[key]);
    from[key] = change.after.body();
    if (!change.after) from.erase(key);
  }
  EXPECT_EQ(from, to);
}

TEST(RecordTree, BehavesAsASortedMapWhoseCopiesAreIndependent) {
  Dice dice(1);
  const auto random_key = [&] {
    return dice.fill("<a|\xC3\xA9|a_prefix_longer_than_sixteen_bytes_><0..1500>");
  };
  RecordTree tree;
  Reference reference;
  std::vector<std::pair<RecordTree, Reference>> snapshots;
  for (int round = 0; round < 60'000; ++round) {
    const std::string key = random_key();
    const bool shrinking = round / 15'000 % 2 == 1;
    ASSERT_EQ(tree.find(key) != nullptr, reference.contains(key));
    if (dice.one_in(20) != shrinking) {
      ASSERT_EQ(static_cast<bool>(tree.erase(key)), reference.erase(key) == 1);
    } else {
      tree.put({key, reference[key] = dice.fill("<0..2>")});
    }
    if (dice.one_in(2000)) snapshots.emplace_back(tree, reference);
  }

  for (const auto& [snapshot, expected] : snapshots) {
    EXPECT_EQ(contents(snapshot), expected);
    expect_diff_leads_from(expected, reference, RecordTree::diff(snapshot, tree));
    const std::string key = random_key();
    const auto next = expected.lower_bound(key);
    EXPECT_EQ(contents(snapshot, key), Reference(next, expected.end()));
    const Record* before = snapshot.last_before(key);
    EXPECT_EQ(before != nullptr ? before->key() : "",
              next == expected.begin() ? "" : std::prev(next)->first);
  }
}

}  // namespace
}  // namespace satchel::testing
