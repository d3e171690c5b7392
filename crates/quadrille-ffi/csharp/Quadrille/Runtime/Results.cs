// The list that every query fills.
using System;
using System.Collections;
using System.Collections.Generic;

namespace Quadrille
{
    /// <summary>A list that the native library writes straight into, replacing what it held. It
    /// grows as needed, so keep it between frames, and a frame makes no garbage.</summary>
    public sealed class Results<T> : IReadOnlyList<T> where T : struct
    {
        /// <summary>Makes a list. A call whose results don't fit does its work twice.</summary>
        public Results(int capacity = 64)
        {
            Items = new T[capacity];
        }

        public int Count { get; private set; }

        internal T[] Items { get; private set; }

        internal UIntPtr Room => (UIntPtr)(uint)Items.Length;

        public T this[int index]
        {
            get
            {
                if (index < 0 || index >= Count)
                {
                    throw new ArgumentOutOfRangeException(nameof(index), index, $"There are {Count} results.");
                }
                return Items[index];
            }
        }

        /// <summary>Copies the results into an array, from this index on.</summary>
        public void CopyTo(T[] array, int index = 0) => Array.Copy(Items, 0, array, index, Count);

        /// <summary>Makes an array of the results.</summary>
        public T[] ToArray()
        {
            var array = new T[Count];
            CopyTo(array);
            return array;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);

        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        // Takes the outcome of a call. If it returns false, the list has grown for another try.
        internal bool Accept(Status status, UIntPtr count)
        {
            Count = 0;
            int needed = checked((int)count.ToUInt64());
            if (status == Status.ShortBuffer)
            {
                Items = new T[checked(needed + needed / 2)];
                return false;
            }
            Native.Check(status);
            Count = needed;
            return true;
        }

        /// <summary>A struct, so that <c>foreach</c> makes no garbage.</summary>
        public struct Enumerator : IEnumerator<T>
        {
            private readonly Results<T> results;
            private int index;

            internal Enumerator(Results<T> results)
            {
                this.results = results;
                index = -1;
            }

            public T Current => results[index];

            object IEnumerator.Current => Current;

            public bool MoveNext() => ++index < results.Count;

            public void Reset() => index = -1;

            public void Dispose()
            {
            }
        }
    }
}
