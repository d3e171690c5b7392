// Runs the program whose class the argument names.
using System;
using System.Reflection;

internal static class Programs
{
    private static void Main(string[] arguments)
    {
        const BindingFlags AnyStatic = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
        Type.GetType(arguments[0], true).GetMethod("Main", AnyStatic).Invoke(null, null);
    }
}
