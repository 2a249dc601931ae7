using System;
using System.Collections.Generic;

namespace Cc4u.Client
{
    readonly struct RpcError
    {
        public const int MethodNotFound = -32601, NotFound = -32002;

        public readonly long Code;
        public readonly string Message;

        public RpcError(long code, string message) => (Code, Message) = (code, message);
    }

    /// <summary>JSON-RPC over one link. A request whose link is lost gets no callback.</summary>
    sealed class Rpc : IDisposable
    {
        readonly Link link;
        readonly Dictionary<long, (Action<Json> done, Action<RpcError> failed)> waiting = new();
        long lastId;

        public Rpc(Link link) => this.link = link;

        public string Failure => link.Failure;

        public void Request(string method, Json parameters, Action<Json> done, Action<RpcError> failed)
        {
            waiting[++lastId] = (done, failed);
            Send(new Json { ["id"] = lastId, ["method"] = method, ["params"] = parameters }); // the id first: the server reads only the start of a line that is too long
        }

        public void Notify(string method, Json parameters) => Send(new Json { ["method"] = method, ["params"] = parameters });

        public void Respond(Json id, Json result) => Send(new Json { ["id"] = id, ["result"] = result });

        public void RefuseUnknown(Json id) =>
            Send(new Json { ["id"] = id, ["error"] = new Json { ["code"] = RpcError.MethodNotFound, ["message"] = "Method not found" } });

        /// <summary>Takes one message, if any has come. All but responses go to the handler.</summary>
        public bool Receive(Action<Json> handler)
        {
            if (!link.TryReceive(out var message)) return false;
            if (!message["method"].IsNull)
            {
                handler(message);
            }
            else if (waiting.Remove(message["id"].Integer, out var request))
            {
                var error = message["error"];
                if (error.IsNull) request.done(message["result"]);
                else request.failed(new RpcError(error["code"].Integer, error["message"].Text));
            }
            return true;
        }

        public void Dispose() => link.Dispose();

        void Send(Json message)
        {
            message["jsonrpc"] = "2.0";
            link.Send(message);
        }
    }
}
