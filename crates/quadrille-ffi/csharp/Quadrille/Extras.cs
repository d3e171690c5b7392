// The members that are not generated from the header.
using System;

namespace Quadrille
{
    public partial struct Vec2
    {
        public static Vec2 operator +(Vec2 a, Vec2 b) => new Vec2(a.X + b.X, a.Y + b.Y);

        public static Vec2 operator -(Vec2 a, Vec2 b) => new Vec2(a.X - b.X, a.Y - b.Y);

        public static Vec2 operator *(Vec2 a, float factor) => new Vec2(a.X * factor, a.Y * factor);

        public static Vec2 operator /(Vec2 a, float divisor) => new Vec2(a.X / divisor, a.Y / divisor);

#if UNITY_5_3_OR_NEWER
        public static implicit operator Vec2(UnityEngine.Vector2 v) => new Vec2(v.x, v.y);

        public static implicit operator UnityEngine.Vector2(Vec2 v) => new UnityEngine.Vector2(v.X, v.Y);
#endif

        public override string ToString() => FormattableString.Invariant($"({X}, {Y})");
    }

    public partial struct GridTile
    {
        /// <summary>A tile of this form, in material 0.</summary>
        public static implicit operator GridTile(TileForm form) => new GridTile(form, 0);
    }

    public partial struct TileRect
    {
        /// <summary>Its centre in the grid's frame, as for <c>BoxCollider2D.offset</c>.</summary>
        public Vec2 Center(Vec2 cellSize) => new Vec2((X + Width * 0.5f) * cellSize.X, (Y + Height * 0.5f) * cellSize.Y);

        /// <summary>Its size in the grid's frame, as for <c>BoxCollider2D.size</c>.</summary>
        public Vec2 Size(Vec2 cellSize) => new Vec2(Width * cellSize.X, Height * cellSize.Y);
    }

    public partial struct Hit
    {
        /// <summary>Whether anything was hit.</summary>
        public bool Found => Id != Id.None;
    }

    public partial struct Nearest
    {
        /// <summary>Whether anything was near enough.</summary>
        public bool Found => Id != Id.None;
    }

    public sealed partial class Shape
    {
        /// <summary>Makes one shape of several, each at its own pose.</summary>
        public static Shape Compound(Shape[] parts, Pose2D[] poses)
        {
            UIntPtr length = Native.Length(Native.WholeLength(parts, poses), parts, poses);
            var pointers = new IntPtr[parts.Length];
            int held = 0;
            try
            {
                // An array of handles is not marshalled, so each is kept alive by hand.
                for (; held < parts.Length; held++)
                {
                    bool added = false;
                    Native.Live(parts[held]).DangerousAddRef(ref added);
                    pointers[held] = parts[held].handle;
                }
                IntPtr result;
                Native.Check(Native.qdr_shape_compound(pointers, poses, length, out result));
                return new Shape(result);
            }
            finally
            {
                while (held > 0)
                {
                    parts[--held].DangerousRelease();
                }
            }
        }
    }

    public sealed partial class World
    {
        private readonly CellArea[] dugArea = new CellArea[1];

        /// <summary>Makes a collider of each piece of a grid that no edge joins to its largest
        /// piece, and lists them. With an area, it looks only at what digging there has cut loose.</summary>
        public void SplitIslands(Id id, Results<Id> results, CellArea? area = null)
        {
            dugArea[0] = area.GetValueOrDefault();
            Native.Check(Native.qdr_world_split_islands(Native.Live(this), id, area.HasValue ? dugArea : null));
            LastIslands(results);
        }
    }
}
