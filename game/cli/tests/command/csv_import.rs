//! CSV as people save it.

use crate::support::{rows, Folder};

const PLAIN: &str = "time,x,y,z\n0,1.5,-2,3\n0.5,1234.25,0,3\n";

#[test]
fn every_way_of_saving_gives_the_same_poses() {
    let utf16 = |unit: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{PLAIN}")
            .encode_utf16()
            .flat_map(unit)
            .collect()
    };
    let texts = [
        PLAIN,
        &PLAIN.replace('\n', "\r\n"),
        &PLAIN.replace('\n', "\r"),
        &PLAIN.replace(',', "\t"),
        &PLAIN.replace(',', " , "),
        &format!("\u{feff}{}", PLAIN.trim_end()),
        &format!("# {}", PLAIN.replace(',', "   ")),
        &format!("\"Harbour, 2nd lap\nColumns, time, x, y, z\n\n{PLAIN}\n,,,\n# the end\n"),
        "sep=;\ntime;x;y;z\n0;1,5;-2;3\n;;;\n0,5;1.234,25;0;3\n",
        "time\tx\ty\tz\n0\t1,5\t\u{2212}2\t3\n0,5\t1\u{a0}234,25\t0\t3\n",
        "\"time\",\"x\",\"y\",\"z\"\n\"0\",\"1,5\",-2,3\n\"0,5\",\"1234,25\",0,3\n",
        "time,x,y,z,\n0,+1.5,-2E0,3.,\n.5,\"1,234.25\",0,3,\n",
        "Note,Z,Y,X,TIME,speed\n#1,3,-2,1.5,0,n/a\n\"two\nlines\",3,0,1234.25,0.5\n",
        "Time (ms),X [cm],y (m),z,qx,qy,qz,qw\n7000,150,-2,3,0,0,0,2\n7500,123425,0,3,0,0,0,-1\n",
        "time,x,y,z\n0,1.5,-2,3\ntime,x,y,z\n0,1.5,-2,3\n0.5,1234.25,0,3\n",
        "\"Time\n(s)\",x,y,z\n0,1.5,-2,3\n0.5,1234.25,0,3\n",
        "n;\"Lap\r\nnote\";time;\"Pos\r\nX\";y;z\r\n1;;0;1,5;-2;3\r\n2;;0,5;1234,25;0;3\r\n",
        "n,\"a\nb\",\"c\nd\",time,x,y,z\n1,,,0,1.5,-2,3\n2,,,0.5,1234.25,0,3\n",
        "a,\"Harbour\n\"n\",\"time\",\"x\",\"y\",\"z\"\n1,0,1.5,-2,3\n2,0.5,1234.25,0,3\n",
        "time,x,y,z\n0,1.5,-2,3\r# pit,\"stop\r\n\u{feff}0.5,1234.25,0,3\n\u{1a}",
        "time,position\n0,\"(1.50, -2.00, 3.00)\"\n0.5,\"(1234.25, 0.00, 3.00)\"\n",
        "time,position\n0,(1.50, -2.00, 3.00)\n0.5,(1234.25, 0.00, 3.00)\n",
        "time;transform.position\n0;(1,50, -2,00, 3,00)\n0,5;(1234,25, 0,00, 3,00)\n",
        "time,x,y,z\n0,(1.50, -2.00, 3.00)\n0.5,\"(1234.25, 0.00, 3.00)\"\n",
        "t,position,px,py,pz\n0,\"(9, 9, 9)\",1.5,-2,3\n0.5,\"(9, 9, 9)\",1234.25,0,3\n",
        "n,y,time,x,z,v\n\"a\nb,c\",-2,0,1.5,3,\"(1, 2, 3)\"\n,0,0.5,1234.25,3,\"(1, 2, 3)\"\n",
    ];
    let latin_1 = [b"Vall\xe9e\n", PLAIN.as_bytes()].concat();
    let files = texts.iter().map(|text| text.as_bytes().to_vec());
    let folder = Folder::new();
    for file in files.chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin_1]) {
        println!("{:?}", String::from_utf8_lossy(&file));
        folder.write("lap.csv", file);
        folder.succeed("import lap.csv -o lap.ghost --tolerance 0");
        assert_eq!(
            rows(&folder.succeed("export lap.ghost --rate 2")),
            [
                [0.0, 1.5, -2.0, 3.0, 0.0, 0.0, 0.0, 1.0],
                [0.5, 1234.25, 0.0, 3.0, 0.0, 0.0, 0.0, 1.0]
            ]
        );
    }
}

#[test]
fn a_mistake_is_told_with_its_line_and_column() {
    let folder = Folder::new();
    for (text, message) in [
        (
            "Lap\r\n\r\nx,time,y,z\r\n0,1,0,0\r\n\r\n0,0.5,0,0\r\n",
            "line 6, column 2 (time): time runs backwards",
        ),
        (
            "time,x,y,z\n0,0,0,0\n0,1,0,0\n",
            "line 3, column 1 (time): line 2 gives another pose",
        ),
        (
            "n,time,x,y,z\n\"a\nb\",0,0,0,0\n\nc,1,0,NaN,0",
            "line 5, column 4 (y): \"NaN\" is not a finite number",
        ),
        (
            "time,x,y,z\n0,0,0,1e999\n",
            "line 2, column 4 (z): \"1e999\" is not a finite number",
        ),
        (
            "time,x,y,z\n#N/A,0,0,0\n",
            "line 2, column 1 (time): \"#N/A\" is not",
        ),
        (
            "time,x,y,z\n#N/A,#N/A,#N/A,#N/A\n",
            "line 2, column 1 (time): \"#N/A\" is not",
        ),
        (
            "time,x,y,z\n0,1 2,0,0\n",
            "line 2, column 2 (x): \"1 2\" is not",
        ),
        (
            "time,x,y,z\n0,0,,0\n",
            "line 2, column 3 (y): the cell is empty",
        ),
        (
            "time,x,y,z\n0,0,0\n",
            "line 2, column 4 (z): the cell is empty",
        ),
        (
            "time,x,y,z\n0,0,1e30,0\n",
            "line 2, column 3 (y): 1e30 is beyond",
        ),
        (
            "time,x,y,z\n0,0,0,0\n90000,0,0,0\n",
            "line 3: the recording is full",
        ),
        (
            "time,x,y,z\n0,5,1,5,0,0\n",
            "line 2 has 6 cells, but the header has 4",
        ),
        (
            "time;x;y;z\n0,5;1.234;0;0\n",
            "line 2, column 2 (x): \"1.234\" has another decimal mark",
        ),
        (
            "time,x,y,z\n0,\"1,234\",0,0\n",
            "line 2, column 2 (x): \"1,234\" could have a decimal comma",
        ),
        (
            "time,x,y,z,note\n0,0,0,0,\"oops\n1,0,0,0,\n",
            "line 2: a quotation mark is never closed",
        ),
        (
            "time,x,y,z,qx,qy,qz,qw\n0,0,0,0,0,0,0,0\n",
            "line 2, column 5 (qx): qx, qy, qz and qw are not a rotation",
        ),
        (
            "time,x,y,z,qx,qy,qz\n0,0,0,0,0,0,0\n",
            "line 1: the header has no column named qw",
        ),
        (
            "time,x,y\n0,0,0\n",
            "line 1: the header has no column named z",
        ),
        (
            "time,x,y,z,X\n",
            "line 1, column 2: column 5 is also named x",
        ),
        (
            "time,x (ft),y,z\n",
            "line 1, column 2: the unit \"ft\" is not known",
        ),
        (
            "time,position\n#N/A,(1, 2, 3)\n1,(1, 2, 3)\n",
            "line 2, column 1 (time): \"#N/A\" is not",
        ),
        (
            "time,position\n0,(1, 2, 3)\n1,(1, 2)\n",
            "line 3, column 2 (z): the cell needs a vector of 3",
        ),
        ("time,x,y,z\n", "there are no rows"),
        ("0,0,0,0\n", "no header was found"),
        ("", "no header was found"),
    ] {
        folder.write("lap.csv", text);
        let error = folder.fail("import lap.csv -o lap.ghost", 1);
        assert!(
            error.starts_with(&format!("ghost: lap.csv: {message}")),
            "{text:?}: {error}"
        );
        assert!(!folder.path("lap.ghost").exists());
    }
}
