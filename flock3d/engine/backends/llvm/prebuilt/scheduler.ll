; Generated from kernels/scheduler.py by `python -m kernels`. Do not edit.
define i64 @lead(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = load i64, ptr %4, align 8
  %6 = getelementptr i8, ptr %4, i64 8
  %7 = load i64, ptr %6, align 8
  %8 = icmp slt i64 %5, %7
  br i1 %8, label %9, label %195
9:
  %10 = getelementptr i8, ptr %4, i64 16
  %11 = getelementptr i8, ptr %4, i64 40
  %12 = getelementptr i8, ptr %4, i64 32
  %13 = getelementptr i8, ptr %4, i64 24
  %14 = getelementptr i8, ptr %4, i64 128
  %15 = getelementptr i8, ptr %4, i64 64
  %16 = getelementptr i8, ptr %4, i64 80
  %17 = load i64, ptr %10, align 8
  %18 = load i64, ptr %11, align 8
  br label %19
19:
  %20 = phi i64 [ %168, %167 ], [ %7, %9 ]
  %21 = phi i64 [ %172, %167 ], [ %5, %9 ]
  %22 = phi i64 [ %170, %167 ], [ %18, %9 ]
  %23 = phi i64 [ 0, %167 ], [ %17, %9 ]
  %24 = phi i64 [ %171, %167 ], [ %1, %9 ]
  %25 = icmp slt i64 %23, %22
  br i1 %25, label %26, label %167
26:
  %27 = phi i64 [ %161, %158 ], [ %23, %19 ]
  %28 = phi i64 [ %159, %158 ], [ %24, %19 ]
  %29 = load i64, ptr %12, align 8
  %30 = mul i64 %27, 56
  %31 = add i64 %29, %30
  %32 = inttoptr i64 %31 to ptr
  %33 = getelementptr inbounds nuw i8, ptr %32, i64 24
  %34 = load i64, ptr %33, align 1
  %35 = icmp ult i64 %34, 2
  br i1 %35, label %44, label %177
36:
  %37 = getelementptr inbounds nuw i8, ptr %32, i64 32
  %38 = load i64, ptr %37, align 1
  %39 = icmp eq i64 %38, 0
  br i1 %39, label %158, label %40
40:
  %41 = inttoptr i64 %38 to ptr
  %42 = load i64, ptr %41, align 8
  %43 = icmp eq i64 %42, 0
  br i1 %43, label %158, label %44
44:
  %45 = load i64, ptr %13, align 8
  %46 = icmp eq i64 %45, 0
  br i1 %46, label %47, label %69
47:
  %48 = getelementptr inbounds nuw i8, ptr %32, i64 40
  %49 = load i64, ptr %48, align 1
  %50 = getelementptr inbounds nuw i8, ptr %32, i64 48
  %51 = load i64, ptr %50, align 1
  %52 = icmp slt i64 %51, 1
  br i1 %52, label %69, label %53
53:
  %54 = phi i64 [ %55, %53 ], [ 0, %47 ]
  %55 = add nuw nsw i64 %54, 1
  %56 = mul i64 %54, 24
  %57 = add i64 %56, %49
  %58 = inttoptr i64 %57 to ptr
  %59 = getelementptr inbounds nuw i8, ptr %58, i64 8
  %60 = load i64, ptr %59, align 1
  %61 = inttoptr i64 %60 to ptr
  %62 = load i64, ptr %61, align 8
  %63 = getelementptr inbounds nuw i8, ptr %58, i64 16
  %64 = load i64, ptr %63, align 1
  %65 = add nsw i64 %64, %62
  %66 = load i64, ptr %58, align 1
  %67 = inttoptr i64 %66 to ptr
  store i64 %65, ptr %67, align 8
  %68 = icmp eq i64 %51, %55
  br i1 %68, label %69, label %53
69:
  %70 = getelementptr inbounds nuw i8, ptr %32, i64 16
  %71 = load i64, ptr %70, align 1
  %72 = icmp eq i64 %71, 1
  br i1 %72, label %73, label %83
73:
  %74 = load i64, ptr %32, align 1
  %75 = getelementptr inbounds nuw i8, ptr %32, i64 8
  %76 = load i64, ptr %75, align 1
  %77 = inttoptr i64 %74 to ptr
  %78 = tail call i64 %77(i64 %76, i64 0, i64 %2)
  %79 = add nsw i64 %28, -1
  switch i64 %78, label %158 [
    i64 2, label %195
    i64 1, label %80
  ]
80:
  %81 = load i64, ptr %4, align 8
  %82 = add nsw i64 %81, 1
  store i64 %82, ptr %6, align 8
  br label %158
83:
  %84 = load i64, ptr %13, align 8
  %85 = icmp eq i64 %84, 0
  br i1 %85, label %86, label %91
86:
  store i64 1, ptr %13, align 8
  store i64 0, ptr %14, align 8
  %87 = shl i64 %71, 32
  %88 = load atomic i64, ptr %15 acquire, align 8
  %89 = sub nsw i64 %87, %88
  %90 = atomicrmw add ptr %15, i64 %89 acq_rel, align 8
  br label %91
91:
  br label %92
92:
  %93 = load atomic i64, ptr %15 acquire, align 8
  %94 = and i64 %93, 4294967295
  %95 = ashr i64 %93, 32
  %96 = icmp eq i64 %94, %95
  br i1 %96, label %140, label %97
97:
  %98 = add nsw i64 %93, 1
  %99 = cmpxchg ptr %15, i64 %93, i64 %98 acq_rel acquire, align 8
  %100 = extractvalue { i64, i1 } %99, 1
  br i1 %100, label %101, label %92
101:
  %102 = load i64, ptr %12, align 8
  %103 = load i64, ptr %10, align 8
  %104 = mul i64 %103, 56
  %105 = add i64 %104, %102
  %106 = inttoptr i64 %105 to ptr
  %107 = load i64, ptr %106, align 1
  %108 = getelementptr inbounds nuw i8, ptr %106, i64 8
  %109 = load i64, ptr %108, align 1
  %110 = inttoptr i64 %107 to ptr
  %111 = tail call i64 %110(i64 %109, i64 %94, i64 %2)
  %112 = atomicrmw add ptr %14, i64 1 acq_rel, align 8
  %113 = add nsw i64 %28, -1
  %114 = icmp slt i64 %28, 2
  br i1 %114, label %188, label %115
115:
  %116 = phi i64 [ %138, %126 ], [ %113, %101 ]
  br label %117
117:
  %118 = load atomic i64, ptr %15 acquire, align 8
  %119 = and i64 %118, 4294967295
  %120 = ashr i64 %118, 32
  %121 = icmp eq i64 %119, %120
  br i1 %121, label %140, label %122
122:
  %123 = add nsw i64 %118, 1
  %124 = cmpxchg ptr %15, i64 %118, i64 %123 acq_rel acquire, align 8
  %125 = extractvalue { i64, i1 } %124, 1
  br i1 %125, label %126, label %117
126:
  %127 = load i64, ptr %12, align 8
  %128 = load i64, ptr %10, align 8
  %129 = mul i64 %128, 56
  %130 = add i64 %129, %127
  %131 = inttoptr i64 %130 to ptr
  %132 = load i64, ptr %131, align 1
  %133 = getelementptr inbounds nuw i8, ptr %131, i64 8
  %134 = load i64, ptr %133, align 1
  %135 = inttoptr i64 %132 to ptr
  %136 = tail call i64 %135(i64 %134, i64 %119, i64 %2)
  %137 = atomicrmw add ptr %14, i64 1 acq_rel, align 8
  %138 = add nsw i64 %116, -1
  %139 = icmp slt i64 %116, 2
  br i1 %139, label %188, label %115
140:
  %141 = phi i64 [ %116, %117 ], [ %28, %92 ]
  %142 = load atomic i64, ptr %14 acquire, align 8
  %143 = icmp slt i64 %142, %71
  br i1 %143, label %144, label %157
144:
  %145 = phi i64 [ %154, %153 ], [ 0, %140 ]
  %146 = icmp slt i64 %145, 2000
  br i1 %146, label %147, label %149
147:
  %148 = add nsw i64 %145, 1
  br label %153
149:
  %150 = load i64, ptr %16, align 8
  %151 = inttoptr i64 %150 to ptr
  %152 = tail call i64 %151(i64 0)
  br label %153
153:
  %154 = phi i64 [ %148, %147 ], [ 0, %149 ]
  %155 = load atomic i64, ptr %14 acquire, align 8
  %156 = icmp slt i64 %155, %71
  br i1 %156, label %144, label %157
157:
  store i64 0, ptr %13, align 8
  br label %158
158:
  %159 = phi i64 [ %28, %36 ], [ %189, %188 ], [ %79, %73 ], [ %79, %80 ], [ %141, %157 ], [ %28, %40 ]
  %160 = load i64, ptr %10, align 8
  %161 = add nsw i64 %160, 1
  store i64 %161, ptr %10, align 8
  %162 = load i64, ptr %11, align 8
  %163 = icmp slt i64 %161, %162
  br i1 %163, label %26, label %164
164:
  %165 = load i64, ptr %4, align 8
  %166 = load i64, ptr %6, align 8
  br label %167
167:
  %168 = phi i64 [ %20, %19 ], [ %166, %164 ]
  %169 = phi i64 [ %21, %19 ], [ %165, %164 ]
  %170 = phi i64 [ %22, %19 ], [ %162, %164 ]
  %171 = phi i64 [ %24, %19 ], [ %159, %164 ]
  store i64 0, ptr %10, align 8
  %172 = add nsw i64 %169, 1
  store i64 %172, ptr %4, align 8
  %173 = icmp slt i64 %171, 1
  %174 = icmp slt i64 %172, %168
  %175 = xor i1 %174, true
  %176 = select i1 %173, i1 true, i1 %175
  br i1 %176, label %192, label %19
177:
  %178 = load i64, ptr %4, align 8
  %179 = add nsw i64 %178, 1
  %180 = srem i64 %179, %34
  %181 = xor i64 %180, %34
  %182 = icmp slt i64 %181, 0
  %183 = icmp ne i64 %180, 0
  %184 = and i1 %183, %182
  %185 = select i1 %184, i64 %34, i64 0
  %186 = sub i64 0, %185
  %187 = icmp eq i64 %180, %186
  br i1 %187, label %44, label %36
188:
  %189 = phi i64 [ %113, %101 ], [ 0, %126 ]
  %190 = load i64, ptr %13, align 8
  %191 = icmp eq i64 %190, 0
  br i1 %191, label %158, label %195
192:
  %193 = select i1 %173, i1 %174, i1 false
  %194 = zext i1 %193 to i64
  br label %195
195:
  %196 = phi i64 [ 0, %3 ], [ %194, %192 ], [ %78, %73 ], [ 1, %188 ]
  ret i64 %196
}
define i64 @assist(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = getelementptr i8, ptr %4, i64 72
  %6 = load atomic i64, ptr %5 acquire, align 8
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %88, label %8
8:
  %9 = getelementptr i8, ptr %4, i64 64
  %10 = freeze i64 %1
  %11 = icmp eq i64 %10, 0
  %12 = select i1 %11, i64 1, i64 -4294967296
  %13 = getelementptr i8, ptr %4, i64 32
  %14 = getelementptr i8, ptr %4, i64 16
  %15 = getelementptr i8, ptr %4, i64 128
  %16 = getelementptr i8, ptr %4, i64 80
  br i1 %11, label %17, label %52
17:
  %18 = phi i64 [ %49, %48 ], [ 0, %8 ]
  br label %19
19:
  %20 = load atomic i64, ptr %9 acquire, align 8
  %21 = and i64 %20, 4294967295
  %22 = ashr i64 %20, 32
  %23 = icmp eq i64 %21, %22
  br i1 %23, label %40, label %24
24:
  %25 = add nsw i64 %20, %12
  %26 = cmpxchg ptr %9, i64 %20, i64 %25 acq_rel acquire, align 8
  %27 = extractvalue { i64, i1 } %26, 1
  br i1 %27, label %28, label %19
28:
  %29 = load i64, ptr %13, align 8
  %30 = load i64, ptr %14, align 8
  %31 = mul i64 %30, 56
  %32 = add i64 %31, %29
  %33 = inttoptr i64 %32 to ptr
  %34 = load i64, ptr %33, align 1
  %35 = getelementptr inbounds nuw i8, ptr %33, i64 8
  %36 = load i64, ptr %35, align 1
  %37 = inttoptr i64 %34 to ptr
  %38 = tail call i64 %37(i64 %36, i64 %21, i64 %2)
  %39 = atomicrmw add ptr %15, i64 1 acq_rel, align 8
  br label %48
40:
  %41 = icmp slt i64 %18, 2000
  br i1 %41, label %46, label %42
42:
  %43 = load i64, ptr %16, align 8
  %44 = inttoptr i64 %43 to ptr
  %45 = tail call i64 %44(i64 0)
  br label %48
46:
  %47 = add nsw i64 %18, 1
  br label %48
48:
  %49 = phi i64 [ 0, %28 ], [ %47, %46 ], [ 0, %42 ]
  %50 = load atomic i64, ptr %5 acquire, align 8
  %51 = icmp eq i64 %50, 0
  br i1 %51, label %88, label %17
52:
  %53 = phi i64 [ %85, %84 ], [ 0, %8 ]
  br label %54
54:
  %55 = load atomic i64, ptr %9 acquire, align 8
  %56 = and i64 %55, 4294967295
  %57 = ashr i64 %55, 32
  %58 = icmp eq i64 %56, %57
  br i1 %58, label %76, label %59
59:
  %60 = add nsw i64 %55, %12
  %61 = cmpxchg ptr %9, i64 %55, i64 %60 acq_rel acquire, align 8
  %62 = extractvalue { i64, i1 } %61, 1
  br i1 %62, label %63, label %54
63:
  %64 = load i64, ptr %13, align 8
  %65 = load i64, ptr %14, align 8
  %66 = mul i64 %65, 56
  %67 = add i64 %66, %64
  %68 = inttoptr i64 %67 to ptr
  %69 = load i64, ptr %68, align 1
  %70 = getelementptr inbounds nuw i8, ptr %68, i64 8
  %71 = load i64, ptr %70, align 1
  %72 = add nsw i64 %57, -1
  %73 = inttoptr i64 %69 to ptr
  %74 = tail call i64 %73(i64 %71, i64 %72, i64 %2)
  %75 = atomicrmw add ptr %15, i64 1 acq_rel, align 8
  br label %84
76:
  %77 = icmp slt i64 %53, 2000
  br i1 %77, label %78, label %80
78:
  %79 = add nsw i64 %53, 1
  br label %84
80:
  %81 = load i64, ptr %16, align 8
  %82 = inttoptr i64 %81 to ptr
  %83 = tail call i64 %82(i64 0)
  br label %84
84:
  %85 = phi i64 [ 0, %63 ], [ %79, %78 ], [ 0, %80 ]
  %86 = load atomic i64, ptr %5 acquire, align 8
  %87 = icmp eq i64 %86, 0
  br i1 %87, label %88, label %52
88:
  ret i64 0
}
define i64 @abandon(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = inttoptr i64 %0 to ptr
  %5 = getelementptr i8, ptr %4, i64 24
  %6 = load i64, ptr %5, align 8
  %7 = icmp eq i64 %6, 0
  br i1 %7, label %51, label %8
8:
  %9 = getelementptr i8, ptr %4, i64 64
  %10 = load atomic i64, ptr %9 acquire, align 8
  %11 = cmpxchg ptr %9, i64 %10, i64 0 acq_rel acquire, align 8
  %12 = extractvalue { i64, i1 } %11, 1
  br i1 %12, label %17, label %13
13:
  %14 = load atomic i64, ptr %9 acquire, align 8
  %15 = cmpxchg ptr %9, i64 %14, i64 0 acq_rel acquire, align 8
  %16 = extractvalue { i64, i1 } %15, 1
  br i1 %16, label %17, label %13
17:
  %18 = phi i64 [ %10, %8 ], [ %14, %13 ]
  %19 = getelementptr i8, ptr %4, i64 32
  %20 = load i64, ptr %19, align 8
  %21 = getelementptr i8, ptr %4, i64 16
  %22 = load i64, ptr %21, align 8
  %23 = mul i64 %22, 56
  %24 = add i64 %23, %20
  %25 = inttoptr i64 %24 to ptr
  %26 = getelementptr inbounds nuw i8, ptr %25, i64 16
  %27 = load i64, ptr %26, align 1
  %28 = ashr i64 %18, 32
  %29 = and i64 %18, 4294967295
  %30 = sub nsw i64 %29, %28
  %31 = add i64 %27, %30
  %32 = getelementptr i8, ptr %4, i64 128
  %33 = load atomic i64, ptr %32 acquire, align 8
  %34 = icmp slt i64 %33, %31
  br i1 %34, label %35, label %50
35:
  %36 = getelementptr i8, ptr %4, i64 80
  br label %37
37:
  %38 = phi i64 [ %47, %46 ], [ 0, %35 ]
  %39 = icmp slt i64 %38, 2000
  br i1 %39, label %40, label %42
40:
  %41 = add nsw i64 %38, 1
  br label %46
42:
  %43 = load i64, ptr %36, align 8
  %44 = inttoptr i64 %43 to ptr
  %45 = tail call i64 %44(i64 0)
  br label %46
46:
  %47 = phi i64 [ %41, %40 ], [ 0, %42 ]
  %48 = load atomic i64, ptr %32 acquire, align 8
  %49 = icmp slt i64 %48, %31
  br i1 %49, label %37, label %50
50:
  store i64 0, ptr %5, align 8
  br label %51
51:
  ret i64 0
}
