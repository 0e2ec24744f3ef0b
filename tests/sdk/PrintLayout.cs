// For each argument C_NAME=CSharpName, prints the type's constants, or its size and offsets.
using System;
using System.Runtime.InteropServices;

static class PrintLayout
{
    static void Main(string[] pairs)
    {
        foreach (string pair in pairs)
        {
            string name = pair.Split('=')[0];
            Type type = Type.GetType("Sortie." + pair.Split('=')[1], true);
            if (type.IsEnum)
            {
                bool isFlags = type.IsDefined(typeof(FlagsAttribute), false);
                foreach (object value in Enum.GetValues(type))
                    if (!isFlags || Convert.ToInt64(value) != 0)
                        Console.WriteLine($"{name}_{value} {Convert.ToInt64(value)}");
                continue;
            }
            Console.WriteLine($"{name} {Marshal.SizeOf(type)}");
            foreach (var field in type.GetFields())
                Console.WriteLine($"{name}.{field.Name} {Marshal.OffsetOf(type, field.Name)}");
        }
    }
}
