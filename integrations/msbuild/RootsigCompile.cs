// The task behind rootsig.targets. MSBuild compiles it, against .NET Standard 2.0.

using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;
using Microsoft.Build.Framework;
using Microsoft.Build.Utilities;

/// <summary>Brings the outputs of some items up to date, and deletes those of any earlier items.</summary>
public sealed class RootsigCompile : Task
{
    public ITaskItem[] Sources { get; set; } = new ITaskItem[0];
    [Required] public string Program { get; set; }
    [Required] public string OutDir { get; set; }
    [Required] public string RecordDir { get; set; }
    public string TLogDir { get; set; }
    [Output] public ITaskItem[] Outputs { get; set; }

    public override bool Execute()
    {
        RecordDir = Paths.Full(RecordDir);
        var items = Sources.Select(source => new Item(source)).Where(item => !item.IsExcluded);
        var jobs = items
            .GroupBy(item => item.OutputIn(OutDir), StringComparer.OrdinalIgnoreCase)
            .Select(group => new Job(Paths.Full(Program), group.Key, group.ToList(), RecordDir))
            .ToList();

        Directory.CreateDirectory(RecordDir);
        DeleteLeftovers(jobs);
        foreach (var job in jobs)
        {
            if (job.HasClash)
                Log.LogError("{0} would all be written to {1}. Give each its own OutputFile, or give them All and the same options.",
                    string.Join(", ", job.Inputs), job.Output);
            else if (!job.IsUpToDate)
                Run(job);
        }
        if (!string.IsNullOrEmpty(TLogDir))
            WriteTLogs(jobs, Paths.Full(TLogDir));
        Outputs = jobs.Select(job => new TaskItem(Escape(job.Output))).ToArray<ITaskItem>();
        return !Log.HasLoggedErrors && jobs.All(job => job.IsUpToDate);
    }

    // A header that outlived its item would let stale code compile.
    void DeleteLeftovers(List<Job> jobs)
    {
        var current = new HashSet<string>(jobs.Select(job => job.Record));
        foreach (var record in Directory.GetFiles(RecordDir, "*.record").Where(it => !current.Contains(it)))
            Job.Forget(record);
    }

    void Run(Job job)
    {
        Log.LogMessage(MessageImportance.High, "Compiling root signature {0}", Path.GetFileName(job.Output));
        Directory.CreateDirectory(Path.GetDirectoryName(job.Output));
        if (new Tool(job) { BuildEngine = BuildEngine }.Execute())
            job.Remember();
    }

    // Visual Studio starts no build unless these logs tell it that a file has changed.
    static void WriteTLogs(List<Job> jobs, string folder)
    {
        void Write(string name, Func<Job, IEnumerable<string>> files)
        {
            var lines = jobs.SelectMany(job => files(job).Prepend("^" + string.Join("|", job.Inputs)));
            File.WriteAllLines(Path.Combine(folder, name), lines.Select(it => it.ToUpperInvariant()), Encoding.Unicode);
        }
        Directory.CreateDirectory(folder);
        Write("rootsig.read.1.tlog", job => job.FilesRead);
        Write("rootsig.write.1.tlog", job => new[] { job.Output });
    }

    static string Escape(string path) => Regex.Replace(path, "[%*?@$();']", it => Uri.HexEscape(it.Value[0]));
}

/// <summary>A Rootsig item, whose metadata stands for arguments.</summary>
sealed class Item
{
    readonly ITaskItem2 item;

    public Item(ITaskItem source) => item = (ITaskItem2)source;

    public string Input => item.GetMetadata("FullPath");
    public bool IsExcluded => IsOn("ExcludedFromBuild");
    public bool TakesAll => IsOn("All");

    public string OutputIn(string folder)
    {
        var name = Text("OutputFile") != "" ? Text("OutputFile") : Text("Filename") + ".rootsig" + Extension();
        return Paths.Full(Path.Combine(folder, name));
    }

    public string Options()
    {
        var arguments = new List<string>();
        void Add(string flag, IEnumerable<string> values) => arguments.AddRange(values.Select(it => flag + it));

        Add("--emit=", List("Emit"));
        Add("--entry=", List("Entry"));
        Add("--prefix=", List("Prefix"));
        Add("--target=", List("Version"));
        Add("--compat=", List("Compat"));
        Add("--profile=", List("Profile"));
        Add("--shader=", List("Shaders").Select(Paths.Full));
        // The longer names are those of an FxCompile item.
        Add("-I", List("IncludeDirs").Concat(List("AdditionalIncludeDirectories")).Select(Paths.Full));
        Add("-D", List("PreprocessorDefinitions").Concat(List("Defines")));
        arguments.Add(Text("Config") == "" ? "--no-config" : "--config=" + Paths.Full(Text("Config")));
        if (IsOn("Names"))
            arguments.Add("--names");
        if (TakesAll)
            arguments.Add("--all");
        return Tool.Join(arguments) + " " + Text("Options");
    }

    string Extension()
    {
        switch (Text("Emit"))
        {
            case "container": return ".bin";
            case "rts0": return ".rts0";
            case "llvm-ir": return ".ll";
            case "rust": return ".rs";
            case "cpp": return ".hpp";
            case "d3d12": return ".d3d12.h";
            default: return ".h";
        }
    }

    string Text(string name) => item.GetMetadata(name).Trim();

    bool IsOn(string name) => Text(name).Equals("true", StringComparison.OrdinalIgnoreCase);

    // Split while escaped, since %3B is a semicolon that parts nothing.
    IEnumerable<string> List(string name) =>
        item.GetMetadataValueEscaped(name).Split(';').Select(it => Uri.UnescapeDataString(it.Trim())).Where(it => it != "");
}

static class Paths
{
    /// <summary>Projects have backslashes on any system.</summary>
    public static string Full(string path) => Path.GetFullPath(path.Replace('\\', Path.DirectorySeparatorChar));
}

/// <summary>One run of rootsig, which makes one output. Its record tells how that was last made.</summary>
sealed class Job
{
    readonly List<Item> items;

    public Job(string program, string output, List<Item> items, string recordDir)
    {
        this.items = items;
        Program = program;
        Output = output;
        using (var hash = SHA256.Create())
        {
            var name = BitConverter.ToString(hash.ComputeHash(Encoding.UTF8.GetBytes(output)), 0, 8);
            Record = Path.Combine(recordDir, name.Replace("-", "") + ".record");
        }
    }

    public string Program { get; }
    public string Output { get; }
    public string Record { get; }
    public IEnumerable<string> Inputs => items.Select(item => item.Input);

    public bool HasClash => items.Count > 1 && items.Any(item => !item.TakesAll || item.Options() != items[0].Options());

    public string Arguments
    {
        get
        {
            var files = new[] { "-o", Output, "--depfile", DepfileOf(Record) }.Concat(Inputs);
            return $"compile --message-format msvc --depfile-format list {Tool.Join(files)} {items[0].Options()}";
        }
    }

    public IEnumerable<string> FilesRead => LinesOf(DepfileOf(Record)).Select(Path.GetFullPath).Append(Program);

    public bool IsUpToDate => File.Exists(Record) && File.ReadAllText(Record) == State();

    public void Remember() => File.WriteAllText(Record, State());

    /// <summary>Deletes a record, and the output that it is about.</summary>
    public static void Forget(string record)
    {
        var files = LinesOf(record).Take(1).Append(DepfileOf(record)).Append(record);
        foreach (var file in files.Where(File.Exists))
            File.Delete(file);
    }

    // Times must be the same, and not merely old enough: a file that is restored or unpacked has an early one.
    string State()
    {
        var times = FilesRead.Append(Output).Select(file => $"{File.GetLastWriteTimeUtc(file):o} {file}");
        return string.Join("\n", new[] { Output, Arguments }.Concat(times));
    }

    static string DepfileOf(string record) => Path.ChangeExtension(record, ".files");

    static string[] LinesOf(string file) => File.Exists(file) ? File.ReadAllLines(file) : new string[0];
}

/// <summary>Starts rootsig without a shell. Its base class turns diagnostics into errors and warnings.</summary>
sealed class Tool : ToolTask
{
    readonly Job job;

    public Tool(Job job) => this.job = job;

    protected override string ToolName => Path.GetFileName(job.Program);
    protected override Encoding StandardErrorEncoding => Encoding.UTF8;
    protected override MessageImportance StandardErrorLoggingImportance => MessageImportance.High;

    protected override string GenerateFullPathToTool() => job.Program;

    protected override string GenerateCommandLineCommands() => job.Arguments;

    // Outside Windows, the base class would take each backslash for part of a path.
    protected override string AdjustCommandsForOperatingSystem(string input) => input;

    /// <summary>Quotes as Windows does: a backslash is special only before a quote.</summary>
    public static string Join(IEnumerable<string> arguments)
    {
        string Quote(string it) => Regex.Replace(it, @"(\\*)(""|\z)", "$1$1$2").Replace("\"", "\\\"");
        return string.Join(" ", arguments.Select(it => $"\"{Quote(it)}\""));
    }
}
