#nullable enable
using System;
using System.Text;

namespace Hunch
{
    /// <summary>A call that was refused, and so changed nothing. Its message names the argument at fault.</summary>
    public sealed class HunchException : Exception
    {
        public HunchException(Status status, string message) : base(message) => Status = status;

        public Status Status { get; }

        internal static HunchException Invalid(string message) => new HunchException(Status.InvalidArgument, message);

        internal static unsafe HunchException From(Status status, Error* error)
        {
            var length = 0;
            while (length < Limits.MessageSize && error->Message[length] != 0) length++;
            return new HunchException(status, Encoding.UTF8.GetString(error->Message, length));
        }
    }
}
