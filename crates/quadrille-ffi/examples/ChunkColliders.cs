// Turns a chunk of tiles into rectangles for Unity's BoxCollider2D, and finds pairs among boxes.
using System;
using Quadrille;

internal static class ChunkColliders
{
    // The first row is the lowest.
    private static readonly string[] Rows = { "########", "########", "##....##", "##......" };

    private static void Main()
    {
        var cellSize = new Vec2(0.5f, 0.5f);
        var tiles = new GridTile[8 * Rows.Length];
        for (int i = 0; i < tiles.Length; i++)
        {
            tiles[i] = Rows[i / 8][i % 8] == '#' ? TileForm.Solid : TileForm.Empty;
        }

        // In a game, these are fields that last from frame to frame.
        var chunks = new Results<Cell>();
        var rects = new Results<TileRect>();
        var pairs = new Results<ItemPair>();
        using (var grid = new TileGrid(cellSize))
        using (var index = new BoxIndex())
        {
            grid.SetArea(new CellArea(0, 0, 8, (uint)Rows.Length), tiles);
            grid.TakeChangedChunks(chunks);
            foreach (Cell chunk in chunks)
            {
                grid.Rects(rects, new ExportOptions { Flags = ExportFlags.OneChunk, Chunk = chunk });
                foreach (TileRect rect in rects)
                {
                    // In Unity:
                    //   var box = chunkObject.AddComponent<BoxCollider2D>();
                    //   box.offset = rect.Center(cellSize);
                    //   box.size = rect.Size(cellSize);
                    Console.WriteLine($"BoxCollider2D offset {rect.Center(cellSize)} size {rect.Size(cellSize)}");
                }
            }

            index.Rebuild(new[] { Square(0, 0), Square(5, 5), Square(0.5f, 0.5f) });
            index.Pairs(pairs);
            foreach (ItemPair pair in pairs)
            {
                Console.WriteLine($"boxes {pair.A} and {pair.B} overlap");
            }
        }
    }

    private static Aabb Square(float x, float y) => new Aabb(new Vec2(x, y), new Vec2(x + 1, y + 1));
}
