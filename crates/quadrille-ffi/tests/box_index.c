// The box index, against a double loop and answers worked out on paper.
#include "check.h"

enum { COUNT = 300 };

static bool overlap(QdrAabb a, QdrAabb b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

static void every_method_finds_the_pairs_of_a_double_loop(QdrBoxIndex *index) {
    QdrAabb boxes[COUNT];
    size_t expected = 0, count;
    for (int i = 0; i < COUNT; i++) {
        float x = (float)(i * 37 % 101), y = (float)(i * 53 % 47);
        boxes[i] = (QdrAabb){{x, y}, {x + 4, y + 3}};
        for (int j = 0; j < i; j++) expected += overlap(boxes[i], boxes[j]);
    }
    // Exactly enough room, on the heap, so that valgrind sees any write beyond it.
    QdrItemPair *pairs = malloc(expected * sizeof *pairs);
    OK(qdr_box_index_rebuild(index, boxes, COUNT));
    for (QdrMethod method = QDR_METHOD_AUTO; method <= QDR_METHOD_QUADTREE; method++) {
        OK(qdr_box_index_set_method(index, method));
        FAILS(qdr_box_index_pairs(index, pairs + 1, expected - 1, &count), QDR_ERROR_SHORT_BUFFER, "capacity");
        CHECK(count == expected && count > 100);
        OK(qdr_box_index_pairs(index, pairs, expected, &count));
        for (size_t i = 0; i < count; i++) {
            CHECK(pairs[i].a < pairs[i].b && overlap(boxes[pairs[i].a], boxes[pairs[i].b]));
        }
    }
    OK(qdr_box_index_set_pair_limit(index, 50));
    FAILS(qdr_box_index_pairs(index, pairs, expected, &count), QDR_ERROR_TOO_MANY, "50");
    CHECK(count == 0);
    free(pairs);
}

static void searches_find_the_right_boxes(QdrBoxIndex *index) {
    const QdrAabb row[] = {{{0, 0}, {1, 1}}, {{3, 0}, {4, 1}}, {{9, 0}, {10, 1}}};
    size_t count;
    OK(qdr_box_index_rebuild(index, row, 3));

    uint32_t items[3];
    OK(qdr_box_index_in_aabb(index, (QdrAabb){{2, 0}, {5, 5}}, items, 3, &count));
    CHECK(count == 1 && items[0] == 1);

    QdrNeighbor nearest[6];
    OK(qdr_box_index_k_nearest(index, V(8, 0), 2, INFINITY, nearest, 6, &count));
    CHECK(count == 2 && nearest[0].item == 2 && nearest[1].distance == 4);
    OK(qdr_box_index_k_nearest_each(index, 2, 6, nearest, 6, &count));
    const uint32_t table[] = {1, QDR_NO_ITEM, 0, 2, 1, QDR_NO_ITEM};
    for (size_t i = 0; i < 6; i++) CHECK(count == 6 && nearest[i].item == table[i]);

    QdrBoxHit hits[3];
    OK(qdr_box_index_cast_ray(index, V(2, 0.5f), V(4, 0), hits));
    CHECK(hits[0].found && hits[0].item == 1 && hits[0].fraction == 0.25f && near(hits[0].normal, -1, 0));
    OK(qdr_box_index_cast_ray(index, V(2, 0.5f), V(0, 4), hits));
    CHECK(!hits[0].found);
    OK(qdr_box_index_cast_ray_all(index, V(20, 0.5f), V(-18, 0), hits, 3, &count));
    CHECK(count == 2 && hits[0].item == 2 && hits[1].item == 1);

    QdrBoxIndex *other;
    QdrItemPair pair;
    OK(qdr_box_index_new(&other));
    OK(qdr_box_index_rebuild(other, &row[2], 1));
    OK(qdr_box_index_pairs_with(index, other, &pair, 1, &count));
    CHECK(count == 1 && pair.a == 2 && pair.b == 0);
    FAILS(qdr_box_index_pairs_with(index, index, &pair, 1, &count), QDR_ERROR_BAD_ARGUMENT, "other");
    qdr_box_index_free(other);
}

void test_box_index(void) {
    QdrBoxIndex *index;
    OK(qdr_box_index_new(&index));
    searches_find_the_right_boxes(index);
    every_method_finds_the_pairs_of_a_double_loop(index);
    qdr_box_index_free(index);
}
