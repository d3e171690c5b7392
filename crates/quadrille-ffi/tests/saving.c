// Worlds and chunks go into bytes and back.
#include "check.h"

static uint8_t bytes[1 << 14];

static uint64_t checksum_after_a_step(QdrWorld *world) {
    uint64_t checksum;
    OK(qdr_world_step(world, 0.25f));
    OK(qdr_world_checksum(world, &checksum));
    return checksum;
}

static void a_loaded_world_goes_on_the_same(void) {
    QdrWorld *world = new_world(), *loaded;
    const QdrId ball = insert_ball(world, 0, 0);
    size_t count;
    OK(qdr_world_set_rigid(world, ball, true));
    OK(qdr_world_set_gravity(world, V(0, -10)));
    const uint64_t earlier = checksum_after_a_step(world);
    CHECK(qdr_world_save(world, NULL, 0, &count) == QDR_ERROR_SHORT_BUFFER);
    OK(qdr_world_save(world, bytes, count, &count));
    FAILS(qdr_world_load(bytes, count - 1, &loaded), QDR_ERROR_BAD_SAVE, "cut short");
    OK(qdr_world_load(bytes, count, &loaded));
    const uint64_t later = checksum_after_a_step(world);
    CHECK(later != earlier && checksum_after_a_step(loaded) == later);
    OK(qdr_world_remove(loaded, ball));
    qdr_world_free(loaded);
    qdr_world_free(world);
}

static void a_loaded_chunk_has_its_tiles(void) {
    static QdrTile tiles[QDR_CHUNK_SIZE * QDR_CHUNK_SIZE] = {[QDR_CHUNK_SIZE + 2] = {QDR_TILE_SOLID, 9}};
    QdrTileChunk *chunk, *loaded;
    QdrTile tile;
    size_t count;
    OK(qdr_tile_chunk_new(tiles, QDR_CHUNK_SIZE * QDR_CHUNK_SIZE, &chunk));
    OK(qdr_tile_chunk_save(chunk, bytes, sizeof bytes, &count));
    OK(qdr_tile_chunk_load(bytes, count, &loaded));
    OK(qdr_tile_chunk_get(loaded, CELL(2, 1), &tile));
    CHECK(tile.material == 9);
    qdr_tile_chunk_free(chunk);
    qdr_tile_chunk_free(loaded);
}

void test_saving(void) {
    a_loaded_world_goes_on_the_same();
    a_loaded_chunk_has_its_tiles();
}
