// Finds the overlapping pairs among an array of boxes.
#include <stdio.h>

#include "quadrille.h"

int main(void) {
    const QdrAabb boxes[] = {{{0, 0}, {2, 2}}, {{5, 5}, {6, 6}}, {{1, 1}, {3, 3}}};
    QdrItemPair pairs[16];
    size_t count = 0;

    QdrBoxIndex *index;
    QdrStatus status = qdr_box_index_new(&index);
    if (status == QDR_OK) status = qdr_box_index_rebuild(index, boxes, 3);
    if (status == QDR_OK) status = qdr_box_index_pairs(index, pairs, 16, &count);
    qdr_box_index_free(index);
    if (status != QDR_OK) {
        fprintf(stderr, "%s\n", qdr_last_error());
        return 1;
    }
    for (size_t i = 0; i < count; i++) printf("boxes %u and %u overlap\n", pairs[i].a, pairs[i].b);
    return 0;
}
