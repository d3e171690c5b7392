// Runs the C tests, and pins the sizes of the structs, which must never change.
#include "check.h"

#define SIZE(type, size) _Static_assert(sizeof(type) == (size), #type " changed size")
SIZE(QdrBody, 96);
SIZE(QdrBoxHit, 40);
SIZE(QdrBulletHit, 88);
SIZE(QdrCollider, 128);
SIZE(QdrContact, 88);
SIZE(QdrDebugLine, 24);
SIZE(QdrEvent, 48);
SIZE(QdrExport, 48);
SIZE(QdrFilter, 48 + 2 * sizeof(void *));
SIZE(QdrFoundTile, 32);
SIZE(QdrGap, 32);
SIZE(QdrHit, 80);
SIZE(QdrImpact, 96);
SIZE(QdrJoint, 128);
SIZE(QdrJointState, 80);
SIZE(QdrMaterial, 48);
SIZE(QdrMove, 64);
SIZE(QdrMoved, 192);
SIZE(QdrMovedBody, 32);
SIZE(QdrMover, 96);
SIZE(QdrNearest, 56);
SIZE(QdrOutlinePoint, 16);
SIZE(QdrShapeContact, 48);
SIZE(QdrShapeHit, 40);
SIZE(QdrShapeInfo, 48);
SIZE(QdrStats, 64);
SIZE(QdrTile, 4);
SIZE(QdrTileRect, 24);
SIZE(QdrTuning, 32);

int main(void) {
    CHECK(qdr_version() == QDR_VERSION);
    CHECK(strcmp(qdr_last_error(), "") == 0);
    test_box_index();
    test_world();
    test_tiles();
    test_bodies();
    test_chunks();
    test_filters();
    test_movers();
    test_saving();
    test_shapes();
    test_errors();
    puts("the C interface passed");
    return 0;
}
