"""Write a capture as an Arm snapshot: a folder with the trace and the registers."""

import dataclasses
import os
from typing import Dict

from .target import TraceError


@dataclasses.dataclass
class Snapshot:
    core: str  # Such as "Cortex-M4".
    source_type: str  # Such as "ETM4".
    registers: Dict[str, int]
    data_format: str

    def ini_files(self) -> Dict[str, str]:
        registers = "".join(f"{name}=0x{value:08x}\n" for name, value in self.registers.items())
        return {
            "cpu.ini": f"[device]\nname=cpu\nclass=core\ntype={self.core}\n",
            "source.ini": f"[device]\nname=source\nclass=trace_source\n"
                          f"type={self.source_type}\n\n[regs]\n{registers}",
            "trace.ini": f"[trace_buffers]\nbuffers=buffer0\n\n"
                         f"[buffer0]\nname=buffer\nfile=trace.bin\nformat={self.data_format}\n\n"
                         f"[source_buffers]\nsource=buffer\n\n[core_trace_sources]\ncpu=source\n",
            "snapshot.ini": "[snapshot]\nversion=1.0\n\n"
                            "[device_list]\ndevice0=cpu.ini\ndevice1=source.ini\n\n"
                            "[trace]\nmetadata=trace.ini\n",
        }

    def write(self, folder: str, data: bytes) -> None:
        """Write FOLDER, which must be new or empty, so that no capture is overwritten."""
        files = {"trace.bin": data,
                 **{name: text.encode() for name, text in self.ini_files().items()}}
        try:
            os.makedirs(folder, exist_ok=True)
            if os.listdir(folder):
                raise TraceError(f"{folder} is not empty; the capture is kept, so save it again "
                                 f"under another name")
            for name, content in files.items():
                with open(os.path.join(folder, name), "xb") as out:
                    out.write(content)
        except OSError as error:
            raise TraceError(f"{error.filename or folder}: {error.strerror}; the capture is "
                             f"kept, so save it again elsewhere") from None
