// Finds the native library, checks arguments on the way in, and throws its errors.
using System;
using System.Runtime.InteropServices;

namespace Quadrille
{
    /// <summary>A call was refused. A refused edit changes nothing.</summary>
    public sealed class QuadrilleException : Exception
    {
        internal QuadrilleException(Status status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>The kind of error.</summary>
        public Status Status { get; }
    }

    /// <summary>An object in native memory. Dispose of it when you are done; using it after that
    /// throws <see cref="ObjectDisposedException"/>.</summary>
    public abstract class NativeObject : SafeHandle
    {
        internal NativeObject() : base(IntPtr.Zero, true)
        {
        }

        public override bool IsInvalid => handle == IntPtr.Zero;
    }

    internal static partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        // These platforms link the static library into the player.
        private const string Library = "__Internal";
#else
        private const string Library = "quadrille_ffi";
#endif

        internal static void Check(Status status)
        {
            if (status != Status.Ok)
            {
                throw new QuadrilleException(status, Marshal.PtrToStringAnsi(qdr_last_error()));
            }
        }

        // Mono's marshaller would pass on a handle that has been freed.
        internal static T Live<T>(T value) where T : NativeObject
        {
            if (value == null)
            {
                throw new ArgumentNullException(typeof(T).Name);
            }
            if (value.IsClosed)
            {
                throw new ObjectDisposedException(typeof(T).Name);
            }
            return value;
        }

        internal static UIntPtr Size(int value, string name)
        {
            if (value < 0)
            {
                throw new ArgumentOutOfRangeException(name, value, "It must not be negative.");
            }
            return (UIntPtr)(uint)value;
        }

        internal static int WholeLength(Array first, Array second = null)
        {
            if (first != null && second != null && first.Length != second.Length)
            {
                throw new ArgumentException($"The arrays have {first.Length} and {second.Length} items.");
            }
            return first?.Length ?? 0;
        }

        // The native library refuses a null array itself, but can't know that one is too short.
        internal static UIntPtr Length(int length, Array first, Array second = null)
        {
            if (length > first?.Length || length > second?.Length)
            {
                throw new ArgumentOutOfRangeException(nameof(length), length, "An array is shorter.");
            }
            return Size(length, nameof(length));
        }
    }
}
