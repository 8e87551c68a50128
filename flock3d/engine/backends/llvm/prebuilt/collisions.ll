; Generated from kernels/collisions.py by `python -m kernels`. Do not edit.
@.const.array.data.3 = internal unnamed_addr constant [120 x i8] c"3\19\99\AB\F7\D1\8A?(\AFH\9D^\FD\EF?+\08\F5\BF\B26\96?\01\BF\94\ED\12\02\EF?]\89\F3K\81I\BB??\9B~,\07\87\CC?\9EBDw\15\D6\C7\BF\09L2\B6E\90\B1?\EA\D0Y\C5\0E]\EF?4\99\C3\B47\7F\EE\BFiMF\9D\81\B7\BF?\045g\AB/\B0\D1\BF\D3\E9\C4\B6t\E1\D2?\920\F5\AA\0B\ED\B5?v\C3\E2\89\E5s\EE\BF", align 8
declare double @llvm.sqrt.f64(double)
define internal fastcc void @routine.0(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8, double %9, double %10) unnamed_addr nounwind {
  %12 = alloca i8, align 1
  %13 = alloca i8, align 1
  %14 = alloca i8, align 1
  %15 = alloca { double, [3 x double] }, align 8
  %16 = fsub double %8, %5
  %17 = fsub double %9, %6
  %18 = fsub double %10, %7
  %19 = getelementptr inbounds nuw i8, ptr %1, i64 56
  %20 = load i64, ptr %19, align 1
  %21 = icmp eq i64 %20, 0
  br i1 %21, label %58, label %31
22:
  %23 = phi i8 [ %30, %27 ], [ 1, %58 ], [ 1, %24 ], [ 1, %78 ]
  store i8 %23, ptr %0, align 1
  ret void
24:
  store i8 0, ptr %14, align 1
  call fastcc void @routine.3(ptr %14, ptr %2, i64 %3, double %8, double %9, double %10)
  %25 = load i8, ptr %14, align 1
  %26 = icmp eq i8 %25, 0
  br i1 %26, label %27, label %22
27:
  call void @llvm.memset.p0.i64(ptr align 8 %15, i8 0, i64 32, i1 false)
  call fastcc void @routine.1(ptr %15, ptr %2, i64 %4, double %8, double %9, double %10, double 0.000000e+00)
  %28 = load double, ptr %15, align 8
  %29 = fcmp olt double %28, 0.000000e+00
  %30 = zext i1 %29 to i8
  br label %22
31:
  %32 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %33 = load double, ptr %32, align 8
  %34 = load double, ptr %1, align 8
  %35 = fsub double %33, %34
  %36 = fdiv double %16, %35
  %37 = tail call double @llvm.rint.f64(double %36)
  %38 = fmul double %35, %37
  %39 = fsub double %16, %38
  %40 = getelementptr i8, ptr %1, i64 32
  %41 = load double, ptr %40, align 8
  %42 = getelementptr i8, ptr %1, i64 8
  %43 = load double, ptr %42, align 8
  %44 = fsub double %41, %43
  %45 = fdiv double %17, %44
  %46 = tail call double @llvm.rint.f64(double %45)
  %47 = fmul double %44, %46
  %48 = fsub double %17, %47
  %49 = getelementptr i8, ptr %1, i64 40
  %50 = load double, ptr %49, align 8
  %51 = getelementptr i8, ptr %1, i64 16
  %52 = load double, ptr %51, align 8
  %53 = fsub double %50, %52
  %54 = fdiv double %18, %53
  %55 = tail call double @llvm.rint.f64(double %54)
  %56 = fmul double %53, %55
  %57 = fsub double %18, %56
  br label %58
58:
  %59 = phi double [ %57, %31 ], [ %18, %11 ]
  %60 = phi double [ %48, %31 ], [ %17, %11 ]
  %61 = phi double [ %39, %31 ], [ %16, %11 ]
  %62 = fadd double %7, %59
  %63 = fadd double %6, %60
  %64 = fadd double %5, %61
  store i8 0, ptr %12, align 1
  call fastcc void @routine.4(ptr %12, ptr %2, i64 %3, double %5, double %6, double %7, double %64, double %63, double %62)
  %65 = load i8, ptr %12, align 1
  %66 = icmp eq i8 %65, 0
  br i1 %66, label %67, label %22
67:
  %68 = fsub double %18, %59
  %69 = fsub double %17, %60
  %70 = fsub double %16, %61
  %71 = fmul double %70, %70
  %72 = fmul double %69, %69
  %73 = fadd double %72, %71
  %74 = fmul double %68, %68
  %75 = fadd double %74, %73
  %76 = tail call double @llvm.sqrt.f64(double %75)
  %77 = fcmp ogt double %76, 1.000000e-03
  br i1 %77, label %78, label %27
78:
  %79 = fsub double %10, %59
  %80 = fsub double %9, %60
  %81 = fsub double %8, %61
  store i8 0, ptr %13, align 1
  call fastcc void @routine.4(ptr %13, ptr %2, i64 %3, double %81, double %80, double %79, double %8, double %9, double %10)
  %82 = load i8, ptr %13, align 1
  %83 = icmp eq i8 %82, 0
  br i1 %83, label %24, label %22
}
define internal fastcc void @routine.1(ptr noalias %0, ptr %1, i64 %2, double %3, double %4, double %5, double %6) unnamed_addr nounwind {
  %8 = alloca { [3 x double], i64 }, align 8
  %9 = getelementptr inbounds nuw i8, ptr %8, i64 8
  %10 = getelementptr inbounds nuw i8, ptr %8, i64 16
  %11 = getelementptr inbounds nuw i8, ptr %8, i64 24
  %12 = icmp slt i64 %2, 1
  br i1 %12, label %132, label %146
13:
  %14 = getelementptr inbounds nuw i8, ptr %155, i64 80
  %15 = load i64, ptr %14, align 1
  %16 = icmp eq i64 %15, 0
  br i1 %16, label %115, label %17
17:
  %18 = fadd double %147, 1.000000e-03
  %19 = fcmp olt double %18, 0.000000e+00
  %20 = select i1 %19, double 0.000000e+00, double %18
  %21 = getelementptr inbounds nuw i8, ptr %155, i64 192
  %22 = load double, ptr %21, align 1
  %23 = fdiv double %20, %22
  %24 = getelementptr inbounds nuw i8, ptr %155, i64 64
  %25 = load i64, ptr %24, align 1
  %26 = inttoptr i64 %25 to ptr
  %27 = getelementptr inbounds nuw i8, ptr %155, i64 72
  %28 = load i64, ptr %27, align 1
  %29 = inttoptr i64 %28 to ptr
  %30 = getelementptr inbounds nuw i8, ptr %155, i64 88
  %31 = load i64, ptr %30, align 1
  %32 = getelementptr inbounds nuw i8, ptr %155, i64 120
  %33 = getelementptr i8, ptr %155, i64 128
  %34 = getelementptr i8, ptr %155, i64 136
  %35 = getelementptr inbounds nuw i8, ptr %155, i64 144
  %36 = getelementptr i8, ptr %155, i64 152
  %37 = getelementptr i8, ptr %155, i64 160
  %38 = getelementptr inbounds nuw i8, ptr %155, i64 168
  %39 = getelementptr i8, ptr %155, i64 176
  %40 = getelementptr i8, ptr %155, i64 184
  %41 = fdiv double 1.000000e+00, %22
  %42 = getelementptr inbounds nuw i8, ptr %155, i64 96
  %43 = load double, ptr %42, align 8
  %44 = fsub double %3, %43
  %45 = fmul double %41, %44
  %46 = load double, ptr %38, align 8
  %47 = fmul double %46, %45
  %48 = getelementptr i8, ptr %155, i64 104
  %49 = load double, ptr %48, align 8
  %50 = fsub double %4, %49
  %51 = fmul double %41, %50
  %52 = load double, ptr %39, align 8
  %53 = fmul double %52, %51
  %54 = fadd double %47, %53
  %55 = getelementptr i8, ptr %155, i64 112
  %56 = load double, ptr %55, align 8
  %57 = fsub double %5, %56
  %58 = fmul double %41, %57
  %59 = load double, ptr %40, align 8
  %60 = fmul double %59, %58
  %61 = fadd double %54, %60
  %62 = load double, ptr %35, align 8
  %63 = fmul double %45, %62
  %64 = load double, ptr %36, align 8
  %65 = fmul double %51, %64
  %66 = fadd double %63, %65
  %67 = load double, ptr %37, align 8
  %68 = fmul double %58, %67
  %69 = fadd double %66, %68
  %70 = load double, ptr %32, align 8
  %71 = fmul double %45, %70
  %72 = load double, ptr %33, align 8
  %73 = fmul double %51, %72
  %74 = fadd double %71, %73
  %75 = load double, ptr %34, align 8
  %76 = fmul double %58, %75
  %77 = fadd double %74, %76
  call void @llvm.memset.p0.i64(ptr align 8 %8, i8 0, i64 32, i1 false)
  call fastcc void @routine.2(ptr %8, ptr %26, ptr %29, i64 %15, i64 %31, double %77, double %69, double %61, double %23)
  %78 = load i64, ptr %11, align 8
  %79 = icmp eq i64 %78, 0
  br i1 %79, label %115, label %80
80:
  %81 = load double, ptr %10, align 8
  %82 = load double, ptr %9, align 8
  %83 = load double, ptr %8, align 8
  %84 = fmul double %83, %83
  %85 = fmul double %82, %82
  %86 = fadd double %85, %84
  %87 = fmul double %81, %81
  %88 = fadd double %87, %86
  %89 = tail call double @llvm.sqrt.f64(double %88)
  %90 = fmul double %22, %89
  %91 = fadd double %90, -1.000000e-03
  %92 = fcmp ogt double %88, 0.000000e+00
  %93 = fdiv double 1.000000e+00, %89
  %94 = fmul double %83, %93
  %95 = fmul double %82, %93
  %96 = fmul double %81, %93
  %97 = select i1 %92, double %94, double 0.000000e+00
  %98 = select i1 %92, double %95, double 1.000000e+00
  %99 = select i1 %92, double %96, double 0.000000e+00
  %100 = fmul double %75, %97
  %101 = fmul double %67, %98
  %102 = fadd double %100, %101
  %103 = fmul double %59, %99
  %104 = fadd double %103, %102
  %105 = fmul double %72, %97
  %106 = fmul double %64, %98
  %107 = fadd double %105, %106
  %108 = fmul double %52, %99
  %109 = fadd double %108, %107
  %110 = fmul double %70, %97
  %111 = fmul double %62, %98
  %112 = fadd double %110, %111
  %113 = fmul double %46, %99
  %114 = fadd double %113, %112
  br label %115
115:
  %116 = phi double [ %104, %80 ], [ %150, %17 ], [ %150, %13 ]
  %117 = phi double [ %109, %80 ], [ %149, %17 ], [ %149, %13 ]
  %118 = phi double [ %114, %80 ], [ %148, %17 ], [ %148, %13 ]
  %119 = phi double [ %91, %80 ], [ %147, %17 ], [ %147, %13 ]
  %120 = getelementptr inbounds nuw i8, ptr %155, i64 56
  %121 = load i64, ptr %120, align 1
  %122 = icmp slt i64 %121, 1
  br i1 %122, label %140, label %123
123:
  %124 = getelementptr inbounds nuw i8, ptr %155, i64 48
  %125 = load i64, ptr %124, align 1
  br label %187
126:
  %127 = phi double [ %191, %187 ], [ %254, %250 ], [ 0.000000e+00, %248 ]
  %128 = phi double [ %190, %187 ], [ %253, %250 ], [ 0.000000e+00, %248 ]
  %129 = phi double [ %189, %187 ], [ %252, %250 ], [ 1.000000e+00, %248 ]
  %130 = phi double [ %188, %187 ], [ %246, %250 ], [ %246, %248 ]
  %131 = icmp eq i64 %193, %121
  br i1 %131, label %140, label %187
132:
  %133 = phi double [ 0.000000e+00, %7 ], [ %141, %140 ]
  %134 = phi double [ 0.000000e+00, %7 ], [ %142, %140 ]
  %135 = phi double [ 0.000000e+00, %7 ], [ %143, %140 ]
  %136 = phi double [ %6, %7 ], [ %144, %140 ]
  store double %136, ptr %0, align 8
  %137 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store double %135, ptr %137, align 8
  %138 = getelementptr inbounds nuw i8, ptr %0, i64 16
  store double %134, ptr %138, align 8
  %139 = getelementptr inbounds nuw i8, ptr %0, i64 24
  store double %133, ptr %139, align 8
  ret void
140:
  %141 = phi double [ %150, %146 ], [ %116, %115 ], [ %127, %126 ]
  %142 = phi double [ %149, %146 ], [ %117, %115 ], [ %128, %126 ]
  %143 = phi double [ %148, %146 ], [ %118, %115 ], [ %129, %126 ]
  %144 = phi double [ %147, %146 ], [ %119, %115 ], [ %130, %126 ]
  %145 = icmp eq i64 %2, %152
  br i1 %145, label %132, label %146
146:
  %147 = phi double [ %144, %140 ], [ %6, %7 ]
  %148 = phi double [ %143, %140 ], [ 0.000000e+00, %7 ]
  %149 = phi double [ %142, %140 ], [ 0.000000e+00, %7 ]
  %150 = phi double [ %141, %140 ], [ 0.000000e+00, %7 ]
  %151 = phi i64 [ %152, %140 ], [ 0, %7 ]
  %152 = add nuw nsw i64 %151, 1
  %153 = getelementptr i64, ptr %1, i64 %151
  %154 = load i64, ptr %153, align 8
  %155 = inttoptr i64 %154 to ptr
  %156 = fcmp olt double %147, 0.000000e+00
  %157 = select i1 %156, double 0.000000e+00, double %147
  %158 = fadd double %157, 1.000000e-03
  %159 = load double, ptr %155, align 8
  %160 = getelementptr i8, ptr %155, i64 8
  %161 = load double, ptr %160, align 8
  %162 = getelementptr i8, ptr %155, i64 16
  %163 = load double, ptr %162, align 8
  %164 = fsub double %159, %3
  %165 = fsub double %161, %4
  %166 = fsub double %163, %5
  %167 = getelementptr inbounds nuw i8, ptr %155, i64 24
  %168 = load double, ptr %167, align 8
  %169 = getelementptr i8, ptr %155, i64 32
  %170 = load double, ptr %169, align 8
  %171 = getelementptr i8, ptr %155, i64 40
  %172 = load double, ptr %171, align 8
  %173 = fsub double %3, %168
  %174 = fsub double %4, %170
  %175 = fsub double %5, %172
  %176 = fcmp ogt double %165, %164
  %177 = select i1 %176, double %165, double %164
  %178 = fcmp ogt double %166, %177
  %179 = select i1 %178, double %166, double %177
  %180 = fcmp ogt double %174, %173
  %181 = select i1 %180, double %174, double %173
  %182 = fcmp ogt double %175, %181
  %183 = select i1 %182, double %175, double %181
  %184 = fcmp ogt double %183, %179
  %185 = select i1 %184, double %183, double %179
  %186 = fcmp ugt double %185, %158
  br i1 %186, label %140, label %13
187:
  %188 = phi double [ %119, %123 ], [ %130, %126 ]
  %189 = phi double [ %118, %123 ], [ %129, %126 ]
  %190 = phi double [ %117, %123 ], [ %128, %126 ]
  %191 = phi double [ %116, %123 ], [ %127, %126 ]
  %192 = phi i64 [ 0, %123 ], [ %193, %126 ]
  %193 = add nuw nsw i64 %192, 1
  %194 = shl i64 %192, 6
  %195 = add i64 %194, %125
  %196 = inttoptr i64 %195 to ptr
  %197 = load double, ptr %196, align 8
  %198 = getelementptr i8, ptr %196, i64 8
  %199 = load double, ptr %198, align 8
  %200 = getelementptr i8, ptr %196, i64 16
  %201 = load double, ptr %200, align 8
  %202 = fsub double %3, %197
  %203 = fsub double %4, %199
  %204 = fsub double %5, %201
  %205 = getelementptr inbounds nuw i8, ptr %196, i64 24
  %206 = load double, ptr %205, align 8
  %207 = getelementptr i8, ptr %196, i64 32
  %208 = load double, ptr %207, align 8
  %209 = getelementptr i8, ptr %196, i64 40
  %210 = load double, ptr %209, align 8
  %211 = fmul double %202, %206
  %212 = fmul double %203, %208
  %213 = fadd double %211, %212
  %214 = fmul double %204, %210
  %215 = fadd double %213, %214
  %216 = fmul double %206, %206
  %217 = fmul double %208, %208
  %218 = fadd double %216, %217
  %219 = fmul double %210, %210
  %220 = fadd double %218, %219
  %221 = fadd double %220, 1.000000e-300
  %222 = fdiv double %215, %221
  %223 = fcmp olt double %222, 0.000000e+00
  %224 = select i1 %223, double 0.000000e+00, double %222
  %225 = fcmp ogt double %224, 1.000000e+00
  %226 = select i1 %225, double 1.000000e+00, double %224
  %227 = fmul double %206, %226
  %228 = fsub double %202, %227
  %229 = fmul double %208, %226
  %230 = fsub double %203, %229
  %231 = fmul double %210, %226
  %232 = fsub double %204, %231
  %233 = getelementptr inbounds nuw i8, ptr %196, i64 48
  %234 = load double, ptr %233, align 8
  %235 = getelementptr inbounds nuw i8, ptr %196, i64 56
  %236 = load double, ptr %235, align 8
  %237 = fsub double %236, %234
  %238 = fmul double %237, %226
  %239 = fadd double %234, %238
  %240 = fmul double %228, %228
  %241 = fmul double %230, %230
  %242 = fadd double %240, %241
  %243 = fmul double %232, %232
  %244 = fadd double %243, %242
  %245 = tail call double @llvm.sqrt.f64(double %244)
  %246 = fsub double %245, %239
  %247 = fcmp olt double %246, %188
  br i1 %247, label %248, label %126
248:
  %249 = fcmp ogt double %244, 0.000000e+00
  br i1 %249, label %250, label %126
250:
  %251 = fdiv double 1.000000e+00, %245
  %252 = fmul double %228, %251
  %253 = fmul double %230, %251
  %254 = fmul double %232, %251
  br label %126
}
declare double @llvm.rint.f64(double)
declare double @llvm.floor.f64(double)
define internal fastcc void @routine.2(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8) unnamed_addr nounwind {
  %10 = alloca [64 x i64], align 8
  %11 = fmul double %8, %8
  store i64 1, ptr %10, align 8
  %12 = getelementptr inbounds nuw i8, ptr %10, i64 8
  store i64 0, ptr %12, align 8
  %13 = tail call i64 @llvm.smax.i64(i64 %4, i64 0)
  %14 = icmp slt i64 %4, 1
  br label %15
15:
  %16 = phi i64 [ 0, %9 ], [ %177, %176 ]
  %17 = phi double [ %11, %9 ], [ %178, %176 ]
  %18 = phi double [ 0.000000e+00, %9 ], [ %179, %176 ]
  %19 = phi double [ 0.000000e+00, %9 ], [ %180, %176 ]
  %20 = phi double [ 0.000000e+00, %9 ], [ %181, %176 ]
  %21 = phi i64 [ 1, %9 ], [ %24, %176 ]
  br label %22
22:
  %23 = phi i64 [ %192, %191 ], [ %21, %15 ]
  %24 = add nsw i64 %23, -1
  %25 = getelementptr i64, ptr %10, i64 %24
  %26 = load i64, ptr %25, align 8
  %27 = mul i64 %26, 24
  %28 = getelementptr i8, ptr %2, i64 %27
  %29 = getelementptr i8, ptr %28, i64 12
  %30 = load float, ptr %29, align 4
  %31 = fpext float %30 to double
  %32 = fsub double %5, %31
  %33 = load float, ptr %28, align 4
  %34 = fpext float %33 to double
  %35 = fsub double %34, %5
  %36 = fcmp ogt double %32, %35
  %37 = select i1 %36, double %32, double %35
  %38 = fcmp olt double %37, 0.000000e+00
  %39 = select i1 %38, double 0.000000e+00, double %37
  %40 = fmul double %39, %39
  %41 = getelementptr i8, ptr %28, i64 16
  %42 = load float, ptr %41, align 4
  %43 = fpext float %42 to double
  %44 = fsub double %6, %43
  %45 = getelementptr i8, ptr %28, i64 4
  %46 = load float, ptr %45, align 4
  %47 = fpext float %46 to double
  %48 = fsub double %47, %6
  %49 = fcmp ogt double %44, %48
  %50 = select i1 %49, double %44, double %48
  %51 = fcmp olt double %50, 0.000000e+00
  %52 = select i1 %51, double 0.000000e+00, double %50
  %53 = fmul double %52, %52
  %54 = fadd double %40, %53
  %55 = getelementptr i8, ptr %28, i64 20
  %56 = load float, ptr %55, align 4
  %57 = fpext float %56 to double
  %58 = fsub double %7, %57
  %59 = getelementptr i8, ptr %28, i64 8
  %60 = load float, ptr %59, align 4
  %61 = fpext float %60 to double
  %62 = fsub double %61, %7
  %63 = fcmp ogt double %58, %62
  %64 = select i1 %63, double %58, double %62
  %65 = fcmp olt double %64, 0.000000e+00
  %66 = select i1 %65, double 0.000000e+00, double %64
  %67 = fmul double %66, %66
  %68 = fadd double %54, %67
  %69 = fcmp ult double %68, %17
  br i1 %69, label %70, label %191
70:
  %71 = icmp slt i64 %26, %3
  br i1 %71, label %72, label %164
72:
  %73 = shl nsw i64 %26, 1
  %74 = or disjoint i64 %73, 1
  %75 = mul i64 %74, 24
  %76 = getelementptr i8, ptr %2, i64 %75
  %77 = load float, ptr %76, align 4
  %78 = fpext float %77 to double
  %79 = getelementptr i8, ptr %76, i64 4
  %80 = load float, ptr %79, align 4
  %81 = fpext float %80 to double
  %82 = getelementptr i8, ptr %76, i64 8
  %83 = load float, ptr %82, align 4
  %84 = fpext float %83 to double
  %85 = fsub double %78, %5
  %86 = fsub double %81, %6
  %87 = fsub double %84, %7
  %88 = getelementptr i8, ptr %76, i64 12
  %89 = load float, ptr %88, align 4
  %90 = fpext float %89 to double
  %91 = getelementptr i8, ptr %76, i64 16
  %92 = load float, ptr %91, align 4
  %93 = fpext float %92 to double
  %94 = getelementptr i8, ptr %76, i64 20
  %95 = load float, ptr %94, align 4
  %96 = fpext float %95 to double
  %97 = fsub double %5, %90
  %98 = fsub double %6, %93
  %99 = fsub double %7, %96
  %100 = fcmp ogt double %97, %85
  %101 = select i1 %100, double %97, double %85
  %102 = fcmp olt double %101, 0.000000e+00
  %103 = select i1 %102, double 0.000000e+00, double %101
  %104 = fcmp ogt double %98, %86
  %105 = select i1 %104, double %98, double %86
  %106 = fcmp olt double %105, 0.000000e+00
  %107 = select i1 %106, double 0.000000e+00, double %105
  %108 = fcmp ogt double %99, %87
  %109 = select i1 %108, double %99, double %87
  %110 = fcmp olt double %109, 0.000000e+00
  %111 = select i1 %110, double 0.000000e+00, double %109
  %112 = fmul double %103, %103
  %113 = fmul double %107, %107
  %114 = fadd double %112, %113
  %115 = fmul double %111, %111
  %116 = fadd double %114, %115
  %117 = mul i64 %26, 48
  %118 = getelementptr i8, ptr %2, i64 %117
  %119 = getelementptr i8, ptr %118, i64 12
  %120 = load float, ptr %119, align 4
  %121 = fpext float %120 to double
  %122 = fsub double %5, %121
  %123 = load float, ptr %118, align 4
  %124 = fpext float %123 to double
  %125 = fsub double %124, %5
  %126 = fcmp ogt double %122, %125
  %127 = select i1 %126, double %122, double %125
  %128 = fcmp olt double %127, 0.000000e+00
  %129 = select i1 %128, double 0.000000e+00, double %127
  %130 = fmul double %129, %129
  %131 = getelementptr i8, ptr %118, i64 16
  %132 = load float, ptr %131, align 4
  %133 = fpext float %132 to double
  %134 = fsub double %6, %133
  %135 = getelementptr i8, ptr %118, i64 4
  %136 = load float, ptr %135, align 4
  %137 = fpext float %136 to double
  %138 = fsub double %137, %6
  %139 = fcmp ogt double %134, %138
  %140 = select i1 %139, double %134, double %138
  %141 = fcmp olt double %140, 0.000000e+00
  %142 = select i1 %141, double 0.000000e+00, double %140
  %143 = fmul double %142, %142
  %144 = fadd double %130, %143
  %145 = getelementptr i8, ptr %118, i64 20
  %146 = load float, ptr %145, align 4
  %147 = fpext float %146 to double
  %148 = fsub double %7, %147
  %149 = getelementptr i8, ptr %118, i64 8
  %150 = load float, ptr %149, align 4
  %151 = fpext float %150 to double
  %152 = fsub double %151, %7
  %153 = fcmp ogt double %148, %152
  %154 = select i1 %153, double %148, double %152
  %155 = fcmp olt double %154, 0.000000e+00
  %156 = select i1 %155, double 0.000000e+00, double %154
  %157 = fmul double %156, %156
  %158 = fadd double %144, %157
  %159 = fcmp olt double %116, %158
  %160 = select i1 %159, i64 %73, i64 %74
  %161 = select i1 %159, i64 %74, i64 %73
  store i64 %160, ptr %25, align 8
  %162 = getelementptr i64, ptr %10, i64 %23
  store i64 %161, ptr %162, align 8
  %163 = add nsw i64 %23, 1
  br label %191
164:
  br i1 %14, label %176, label %165
165:
  %166 = sub nsw i64 %26, %3
  %167 = mul nsw i64 %166, %4
  br label %194
168:
  br label %169
169:
  %170 = phi i64 [ %26, %168 ], [ %199, %422 ]
  %171 = phi double [ %430, %168 ], [ %198, %422 ]
  %172 = phi double [ %423, %168 ], [ %197, %422 ]
  %173 = phi double [ %424, %168 ], [ %196, %422 ]
  %174 = phi double [ %425, %168 ], [ %195, %422 ]
  %175 = icmp sgt i64 %200, 1
  br i1 %175, label %194, label %176
176:
  %177 = phi i64 [ %16, %164 ], [ %170, %169 ]
  %178 = phi double [ %17, %164 ], [ %171, %169 ]
  %179 = phi double [ %18, %164 ], [ %172, %169 ]
  %180 = phi double [ %19, %164 ], [ %173, %169 ]
  %181 = phi double [ %20, %164 ], [ %174, %169 ]
  %182 = icmp eq i64 %24, 0
  br i1 %182, label %183, label %15
183:
  %184 = phi i64 [ %16, %191 ], [ %177, %176 ]
  %185 = phi double [ %18, %191 ], [ %179, %176 ]
  %186 = phi double [ %19, %191 ], [ %180, %176 ]
  %187 = phi double [ %20, %191 ], [ %181, %176 ]
  store double %187, ptr %0, align 8
  %188 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store double %186, ptr %188, align 8
  %189 = getelementptr inbounds nuw i8, ptr %0, i64 16
  store double %185, ptr %189, align 8
  %190 = getelementptr inbounds nuw i8, ptr %0, i64 24
  store i64 %184, ptr %190, align 8
  ret void
191:
  %192 = phi i64 [ %163, %72 ], [ %24, %22 ]
  %193 = icmp eq i64 %192, 0
  br i1 %193, label %183, label %22
194:
  %195 = phi double [ %174, %169 ], [ %20, %165 ]
  %196 = phi double [ %173, %169 ], [ %19, %165 ]
  %197 = phi double [ %172, %169 ], [ %18, %165 ]
  %198 = phi double [ %171, %169 ], [ %17, %165 ]
  %199 = phi i64 [ %170, %169 ], [ %16, %165 ]
  %200 = phi i64 [ %202, %169 ], [ %13, %165 ]
  %201 = phi i64 [ %203, %169 ], [ %167, %165 ]
  %202 = add nsw i64 %200, -1
  %203 = add i64 %201, 1
  %204 = mul i64 %201, 36
  %205 = getelementptr i8, ptr %1, i64 %204
  %206 = load float, ptr %205, align 4
  %207 = fpext float %206 to double
  %208 = getelementptr i8, ptr %205, i64 4
  %209 = load float, ptr %208, align 4
  %210 = fpext float %209 to double
  %211 = getelementptr i8, ptr %205, i64 8
  %212 = load float, ptr %211, align 4
  %213 = fpext float %212 to double
  %214 = fsub double %5, %207
  %215 = fsub double %6, %210
  %216 = fsub double %7, %213
  %217 = getelementptr i8, ptr %205, i64 12
  %218 = load float, ptr %217, align 4
  %219 = fpext float %218 to double
  %220 = getelementptr i8, ptr %205, i64 16
  %221 = load float, ptr %220, align 4
  %222 = fpext float %221 to double
  %223 = getelementptr i8, ptr %205, i64 20
  %224 = load float, ptr %223, align 4
  %225 = fpext float %224 to double
  %226 = fsub double %5, %219
  %227 = fsub double %6, %222
  %228 = fsub double %7, %225
  %229 = getelementptr i8, ptr %205, i64 24
  %230 = load float, ptr %229, align 4
  %231 = fpext float %230 to double
  %232 = getelementptr i8, ptr %205, i64 28
  %233 = load float, ptr %232, align 4
  %234 = fpext float %233 to double
  %235 = getelementptr i8, ptr %205, i64 32
  %236 = load float, ptr %235, align 4
  %237 = fpext float %236 to double
  %238 = fsub double %5, %231
  %239 = fsub double %6, %234
  %240 = fsub double %7, %237
  %241 = fsub double %214, %226
  %242 = fsub double %215, %227
  %243 = fsub double %216, %228
  %244 = fsub double %214, %238
  %245 = fsub double %215, %239
  %246 = fsub double %216, %240
  %247 = fmul double %242, %246
  %248 = fmul double %243, %245
  %249 = fsub double %247, %248
  %250 = fmul double %243, %244
  %251 = fmul double %241, %246
  %252 = fsub double %250, %251
  %253 = fmul double %241, %245
  %254 = fmul double %242, %244
  %255 = fsub double %253, %254
  %256 = fmul double %215, %228
  %257 = fmul double %216, %227
  %258 = fsub double %256, %257
  %259 = fmul double %216, %226
  %260 = fmul double %214, %228
  %261 = fsub double %259, %260
  %262 = fmul double %214, %227
  %263 = fmul double %215, %226
  %264 = fsub double %262, %263
  %265 = fmul double %258, %249
  %266 = fmul double %261, %252
  %267 = fadd double %265, %266
  %268 = fmul double %264, %255
  %269 = fadd double %268, %267
  %270 = fmul double %227, %240
  %271 = fmul double %228, %239
  %272 = fsub double %270, %271
  %273 = fmul double %228, %238
  %274 = fmul double %226, %240
  %275 = fsub double %273, %274
  %276 = fmul double %226, %239
  %277 = fmul double %227, %238
  %278 = fsub double %276, %277
  %279 = fmul double %272, %249
  %280 = fmul double %275, %252
  %281 = fadd double %279, %280
  %282 = fmul double %278, %255
  %283 = fadd double %282, %281
  %284 = fmul double %216, %239
  %285 = fmul double %215, %240
  %286 = fsub double %284, %285
  %287 = fmul double %214, %240
  %288 = fmul double %216, %238
  %289 = fsub double %287, %288
  %290 = fmul double %215, %238
  %291 = fmul double %214, %239
  %292 = fsub double %290, %291
  %293 = fmul double %286, %249
  %294 = fmul double %289, %252
  %295 = fadd double %293, %294
  %296 = fmul double %292, %255
  %297 = fadd double %296, %295
  %298 = fcmp olt double %283, %269
  %299 = select i1 %298, double %283, double %269
  %300 = fcmp olt double %297, %299
  %301 = select i1 %300, double %297, double %299
  %302 = fcmp ogt double %301, 0.000000e+00
  br i1 %302, label %303, label %318
303:
  %304 = fmul double %214, %249
  %305 = fmul double %215, %252
  %306 = fadd double %304, %305
  %307 = fmul double %216, %255
  %308 = fadd double %307, %306
  %309 = fmul double %249, %249
  %310 = fmul double %252, %252
  %311 = fadd double %309, %310
  %312 = fmul double %255, %255
  %313 = fadd double %312, %311
  %314 = fdiv double %308, %313
  %315 = fmul double %249, %314
  %316 = fmul double %252, %314
  %317 = fmul double %255, %314
  br label %422
318:
  %319 = fmul double %214, %241
  %320 = fmul double %215, %242
  %321 = fadd double %319, %320
  %322 = fmul double %216, %243
  %323 = fadd double %321, %322
  %324 = fmul double %241, %241
  %325 = fmul double %242, %242
  %326 = fadd double %324, %325
  %327 = fmul double %243, %243
  %328 = fadd double %326, %327
  %329 = fadd double %328, 1.000000e-300
  %330 = fdiv double %323, %329
  %331 = fcmp olt double %330, 0.000000e+00
  %332 = select i1 %331, double 0.000000e+00, double %330
  %333 = fcmp ogt double %332, 1.000000e+00
  %334 = fneg double %332
  %335 = select i1 %333, double -1.000000e+00, double %334
  %336 = fmul double %241, %335
  %337 = fadd double %214, %336
  %338 = fmul double %242, %335
  %339 = fadd double %215, %338
  %340 = fmul double %243, %335
  %341 = fadd double %216, %340
  %342 = fsub double %226, %238
  %343 = fsub double %227, %239
  %344 = fsub double %228, %240
  %345 = fmul double %226, %342
  %346 = fmul double %227, %343
  %347 = fadd double %345, %346
  %348 = fmul double %228, %344
  %349 = fadd double %347, %348
  %350 = fmul double %342, %342
  %351 = fmul double %343, %343
  %352 = fadd double %350, %351
  %353 = fmul double %344, %344
  %354 = fadd double %352, %353
  %355 = fadd double %354, 1.000000e-300
  %356 = fdiv double %349, %355
  %357 = fcmp olt double %356, 0.000000e+00
  %358 = select i1 %357, double 0.000000e+00, double %356
  %359 = fcmp ogt double %358, 1.000000e+00
  %360 = fneg double %358
  %361 = select i1 %359, double -1.000000e+00, double %360
  %362 = fmul double %342, %361
  %363 = fadd double %226, %362
  %364 = fmul double %343, %361
  %365 = fadd double %227, %364
  %366 = fmul double %344, %361
  %367 = fadd double %228, %366
  %368 = fmul double %363, %363
  %369 = fmul double %365, %365
  %370 = fadd double %368, %369
  %371 = fmul double %367, %367
  %372 = fadd double %371, %370
  %373 = fmul double %337, %337
  %374 = fmul double %339, %339
  %375 = fadd double %373, %374
  %376 = fmul double %341, %341
  %377 = fadd double %376, %375
  %378 = fcmp olt double %372, %377
  %379 = select i1 %378, double %363, double %337
  %380 = select i1 %378, double %365, double %339
  %381 = select i1 %378, double %367, double %341
  %382 = fsub double %238, %214
  %383 = fsub double %239, %215
  %384 = fsub double %240, %216
  %385 = fmul double %238, %382
  %386 = fmul double %239, %383
  %387 = fadd double %385, %386
  %388 = fmul double %240, %384
  %389 = fadd double %387, %388
  %390 = fmul double %382, %382
  %391 = fmul double %383, %383
  %392 = fadd double %390, %391
  %393 = fmul double %384, %384
  %394 = fadd double %392, %393
  %395 = fadd double %394, 1.000000e-300
  %396 = fdiv double %389, %395
  %397 = fcmp olt double %396, 0.000000e+00
  %398 = select i1 %397, double 0.000000e+00, double %396
  %399 = fcmp ogt double %398, 1.000000e+00
  %400 = fneg double %398
  %401 = select i1 %399, double -1.000000e+00, double %400
  %402 = fmul double %382, %401
  %403 = fadd double %238, %402
  %404 = fmul double %383, %401
  %405 = fadd double %239, %404
  %406 = fmul double %384, %401
  %407 = fadd double %240, %406
  %408 = fmul double %403, %403
  %409 = fmul double %405, %405
  %410 = fadd double %408, %409
  %411 = fmul double %407, %407
  %412 = fadd double %411, %410
  %413 = fmul double %379, %379
  %414 = fmul double %380, %380
  %415 = fadd double %413, %414
  %416 = fmul double %381, %381
  %417 = fadd double %416, %415
  %418 = fcmp olt double %412, %417
  %419 = select i1 %418, double %403, double %379
  %420 = select i1 %418, double %405, double %380
  %421 = select i1 %418, double %407, double %381
  br label %422
422:
  %423 = phi double [ %317, %303 ], [ %421, %318 ]
  %424 = phi double [ %316, %303 ], [ %420, %318 ]
  %425 = phi double [ %315, %303 ], [ %419, %318 ]
  %426 = fmul double %425, %425
  %427 = fmul double %424, %424
  %428 = fadd double %427, %426
  %429 = fmul double %423, %423
  %430 = fadd double %429, %428
  %431 = fcmp olt double %430, %198
  br i1 %431, label %168, label %169
}
define internal fastcc void @routine.3(ptr noalias %0, ptr %1, i64 %2, double %3, double %4, double %5) unnamed_addr nounwind {
  %7 = alloca [2 x i64], align 8
  %8 = alloca double, align 8
  %9 = icmp slt i64 %2, 1
  br i1 %9, label %165, label %10
10:
  %11 = getelementptr inbounds nuw i8, ptr %7, i64 8
  br label %175
12:
  %13 = icmp eq i64 %177, %2
  br i1 %13, label %165, label %175
14:
  %15 = load double, ptr %180, align 8
  %16 = getelementptr i8, ptr %180, i64 8
  %17 = load double, ptr %16, align 8
  %18 = getelementptr i8, ptr %180, i64 16
  %19 = load double, ptr %18, align 8
  %20 = fsub double %3, %15
  %21 = fsub double %4, %17
  %22 = fsub double %5, %19
  %23 = getelementptr inbounds nuw i8, ptr %180, i64 24
  %24 = load double, ptr %23, align 8
  %25 = getelementptr i8, ptr %180, i64 32
  %26 = load double, ptr %25, align 8
  %27 = getelementptr i8, ptr %180, i64 40
  %28 = load double, ptr %27, align 8
  %29 = fsub double %24, %3
  %30 = fsub double %26, %4
  %31 = fsub double %28, %5
  %32 = getelementptr inbounds nuw i8, ptr %180, i64 200
  %33 = load i64, ptr %32, align 8
  %34 = icmp eq i64 %33, 0
  %35 = fcmp ule double %21, 0.000000e+00
  %36 = select i1 %34, i1 %35, i1 false
  %37 = getelementptr inbounds nuw i8, ptr %180, i64 208
  %38 = load i64, ptr %37, align 8
  %39 = icmp ne i64 %38, 0
  %40 = select i1 %39, i1 true, i1 %36
  br i1 %40, label %167, label %41
41:
  %42 = fcmp olt double %22, %20
  %43 = select i1 %42, double %22, double %20
  %44 = fcmp ogt double %43, 0.000000e+00
  br i1 %44, label %45, label %167
45:
  %46 = fcmp olt double %30, %29
  %47 = select i1 %46, double %30, double %29
  %48 = fcmp olt double %31, %47
  %49 = select i1 %48, double %31, double %47
  %50 = fcmp ogt double %49, 0.000000e+00
  br i1 %50, label %51, label %167
51:
  %52 = fcmp ogt double %29, %20
  %53 = select i1 %52, double %29, double %20
  %54 = fcmp ogt double %30, %21
  %55 = select i1 %54, double %30, double %21
  %56 = fcmp ogt double %31, %22
  %57 = select i1 %56, double %31, double %22
  %58 = select i1 %34, i64 5, i64 1
  %59 = fmul double %53, %53
  %60 = fmul double %55, %55
  %61 = fadd double %59, %60
  %62 = fmul double %57, %57
  %63 = fadd double %61, %62
  %64 = tail call double @llvm.sqrt.f64(double %63)
  %65 = fmul double %64, 2.000000e+00
  %66 = getelementptr inbounds nuw i8, ptr %180, i64 64
  %67 = load i64, ptr %66, align 1
  %68 = inttoptr i64 %67 to ptr
  %69 = getelementptr inbounds nuw i8, ptr %180, i64 72
  %70 = load i64, ptr %69, align 1
  %71 = inttoptr i64 %70 to ptr
  %72 = getelementptr inbounds nuw i8, ptr %180, i64 88
  %73 = load i64, ptr %72, align 1
  %74 = getelementptr inbounds nuw i8, ptr %180, i64 96
  %75 = load double, ptr %74, align 8
  %76 = getelementptr i8, ptr %180, i64 104
  %77 = load double, ptr %76, align 8
  %78 = getelementptr i8, ptr %180, i64 112
  %79 = load double, ptr %78, align 8
  %80 = fsub double %3, %75
  %81 = fsub double %4, %77
  %82 = fsub double %5, %79
  %83 = getelementptr inbounds nuw i8, ptr %180, i64 192
  %84 = load double, ptr %83, align 8
  %85 = fdiv double 1.000000e+00, %84
  %86 = fmul double %80, %85
  %87 = fmul double %81, %85
  %88 = fmul double %82, %85
  %89 = getelementptr inbounds nuw i8, ptr %180, i64 120
  %90 = load double, ptr %89, align 8
  %91 = getelementptr i8, ptr %180, i64 128
  %92 = load double, ptr %91, align 8
  %93 = getelementptr i8, ptr %180, i64 136
  %94 = load double, ptr %93, align 8
  %95 = fmul double %90, %86
  %96 = fmul double %87, %92
  %97 = fadd double %95, %96
  %98 = fmul double %88, %94
  %99 = fadd double %97, %98
  %100 = getelementptr inbounds nuw i8, ptr %180, i64 144
  %101 = load double, ptr %100, align 8
  %102 = getelementptr i8, ptr %180, i64 152
  %103 = load double, ptr %102, align 8
  %104 = getelementptr i8, ptr %180, i64 160
  %105 = load double, ptr %104, align 8
  %106 = fmul double %86, %101
  %107 = fmul double %87, %103
  %108 = fadd double %106, %107
  %109 = fmul double %88, %105
  %110 = fadd double %108, %109
  %111 = getelementptr inbounds nuw i8, ptr %180, i64 168
  %112 = load double, ptr %111, align 8
  %113 = getelementptr i8, ptr %180, i64 176
  %114 = load double, ptr %113, align 8
  %115 = getelementptr i8, ptr %180, i64 184
  %116 = load double, ptr %115, align 8
  %117 = fmul double %86, %112
  %118 = fmul double %87, %114
  %119 = fadd double %117, %118
  %120 = fmul double %88, %116
  %121 = fadd double %119, %120
  br label %122
122:
  %123 = phi i64 [ 0, %51 ], [ %163, %122 ]
  %124 = phi i64 [ 0, %51 ], [ %159, %122 ]
  %125 = mul nuw nsw i64 %124, 24
  %126 = getelementptr i8, ptr @.const.array.data.3, i64 %125
  %127 = load double, ptr %126, align 8
  %128 = getelementptr i8, ptr %126, i64 8
  %129 = load double, ptr %128, align 8
  %130 = getelementptr i8, ptr %126, i64 16
  %131 = load double, ptr %130, align 8
  %132 = fmul double %65, %127
  %133 = fadd double %3, %132
  %134 = fmul double %65, %129
  %135 = fadd double %4, %134
  %136 = fmul double %65, %131
  %137 = fadd double %5, %136
  %138 = fsub double %133, %75
  %139 = fsub double %135, %77
  %140 = fsub double %137, %79
  %141 = fmul double %85, %138
  %142 = fmul double %85, %139
  %143 = fmul double %85, %140
  %144 = fmul double %90, %141
  %145 = fmul double %92, %142
  %146 = fadd double %144, %145
  %147 = fmul double %94, %143
  %148 = fadd double %146, %147
  %149 = fmul double %101, %141
  %150 = fmul double %103, %142
  %151 = fadd double %149, %150
  %152 = fmul double %105, %143
  %153 = fadd double %151, %152
  %154 = fmul double %112, %141
  %155 = fmul double %114, %142
  %156 = fadd double %154, %155
  %157 = fmul double %116, %143
  %158 = fadd double %156, %157
  call void @llvm.memset.p0.i64(ptr align 8 %7, i8 0, i64 16, i1 false)
  call fastcc void @routine.6(ptr %7, ptr %68, ptr %71, i64 %182, i64 %73, double %99, double %110, double %121, double %148, double %153, double %158)
  %159 = add nuw nsw i64 %124, 1
  %160 = load i64, ptr %11, align 8
  %161 = icmp ne i64 %160, 0
  %162 = zext i1 %161 to i64
  %163 = add nuw nsw i64 %123, %162
  %164 = icmp eq i64 %159, %58
  br i1 %164, label %184, label %122
165:
  %166 = phi i8 [ 0, %6 ], [ 1, %188 ], [ 0, %12 ], [ 1, %184 ]
  store i8 %166, ptr %0, align 1
  ret void
167:
  %168 = getelementptr inbounds nuw i8, ptr %180, i64 56
  %169 = load i64, ptr %168, align 1
  %170 = tail call i64 @llvm.smax.i64(i64 %169, i64 0)
  %171 = getelementptr inbounds nuw i8, ptr %180, i64 48
  br label %172
172:
  %173 = phi i64 [ 0, %167 ], [ %189, %188 ]
  %174 = icmp eq i64 %173, %170
  br i1 %174, label %12, label %188
175:
  %176 = phi i64 [ 0, %10 ], [ %177, %12 ]
  %177 = add nuw nsw i64 %176, 1
  %178 = getelementptr i64, ptr %1, i64 %176
  %179 = load i64, ptr %178, align 8
  %180 = inttoptr i64 %179 to ptr
  %181 = getelementptr inbounds nuw i8, ptr %180, i64 80
  %182 = load i64, ptr %181, align 1
  %183 = icmp eq i64 %182, 0
  br i1 %183, label %167, label %14
184:
  %185 = add nsw i64 %58, -1
  %186 = tail call i64 @llvm.umax.i64(i64 %185, i64 1)
  %187 = icmp samesign ult i64 %163, %186
  br i1 %187, label %167, label %165
188:
  %189 = add nuw i64 %173, 1
  %190 = shl i64 %173, 6
  %191 = load i64, ptr %171, align 1
  %192 = add i64 %191, %190
  %193 = inttoptr i64 %192 to ptr
  call fastcc void @routine.5(ptr %8, ptr %193, double %3, double %4, double %5)
  %194 = load double, ptr %8, align 8
  %195 = fcmp olt double %194, 0.000000e+00
  br i1 %195, label %165, label %172
}
define internal fastcc void @routine.4(ptr noalias %0, ptr %1, i64 %2, double %3, double %4, double %5, double %6, double %7, double %8) unnamed_addr nounwind {
  %10 = alloca double, align 8
  %11 = alloca [2 x i64], align 8
  %12 = alloca double, align 8
  %13 = fsub double %6, %3
  %14 = fsub double %7, %4
  %15 = fsub double %8, %5
  %16 = fmul double %13, %13
  %17 = fmul double %14, %14
  %18 = fadd double %16, %17
  %19 = fmul double %15, %15
  %20 = fadd double %18, %19
  %21 = tail call double @llvm.sqrt.f64(double %20)
  %22 = icmp slt i64 %2, 1
  br i1 %22, label %107, label %212
23:
  %24 = getelementptr inbounds nuw i8, ptr %220, i64 80
  %25 = load i64, ptr %24, align 1
  %26 = icmp eq i64 %25, 0
  br i1 %26, label %109, label %27
27:
  %28 = getelementptr inbounds nuw i8, ptr %220, i64 64
  %29 = load i64, ptr %28, align 1
  %30 = inttoptr i64 %29 to ptr
  %31 = getelementptr inbounds nuw i8, ptr %220, i64 72
  %32 = load i64, ptr %31, align 1
  %33 = inttoptr i64 %32 to ptr
  %34 = getelementptr inbounds nuw i8, ptr %220, i64 88
  %35 = load i64, ptr %34, align 1
  %36 = getelementptr inbounds nuw i8, ptr %220, i64 96
  %37 = load double, ptr %36, align 8
  %38 = getelementptr i8, ptr %220, i64 104
  %39 = load double, ptr %38, align 8
  %40 = getelementptr i8, ptr %220, i64 112
  %41 = load double, ptr %40, align 8
  %42 = fsub double %3, %37
  %43 = fsub double %4, %39
  %44 = fsub double %5, %41
  %45 = getelementptr inbounds nuw i8, ptr %220, i64 192
  %46 = load double, ptr %45, align 8
  %47 = fdiv double 1.000000e+00, %46
  %48 = fmul double %42, %47
  %49 = fmul double %43, %47
  %50 = fmul double %44, %47
  %51 = getelementptr inbounds nuw i8, ptr %220, i64 120
  %52 = load double, ptr %51, align 8
  %53 = getelementptr i8, ptr %220, i64 128
  %54 = load double, ptr %53, align 8
  %55 = getelementptr i8, ptr %220, i64 136
  %56 = load double, ptr %55, align 8
  %57 = fmul double %52, %48
  %58 = fmul double %49, %54
  %59 = fadd double %57, %58
  %60 = fmul double %50, %56
  %61 = fadd double %59, %60
  %62 = getelementptr inbounds nuw i8, ptr %220, i64 144
  %63 = load double, ptr %62, align 8
  %64 = getelementptr i8, ptr %220, i64 152
  %65 = load double, ptr %64, align 8
  %66 = getelementptr i8, ptr %220, i64 160
  %67 = load double, ptr %66, align 8
  %68 = fmul double %48, %63
  %69 = fmul double %49, %65
  %70 = fadd double %68, %69
  %71 = fmul double %50, %67
  %72 = fadd double %70, %71
  %73 = getelementptr inbounds nuw i8, ptr %220, i64 168
  %74 = load double, ptr %73, align 8
  %75 = getelementptr i8, ptr %220, i64 176
  %76 = load double, ptr %75, align 8
  %77 = getelementptr i8, ptr %220, i64 184
  %78 = load double, ptr %77, align 8
  %79 = fmul double %48, %74
  %80 = fmul double %49, %76
  %81 = fadd double %79, %80
  %82 = fmul double %50, %78
  %83 = fadd double %81, %82
  %84 = fsub double %6, %37
  %85 = fmul double %84, %47
  %86 = fmul double %85, %74
  %87 = fsub double %7, %39
  %88 = fmul double %87, %47
  %89 = fmul double %88, %76
  %90 = fadd double %86, %89
  %91 = fsub double %8, %41
  %92 = fmul double %91, %47
  %93 = fmul double %92, %78
  %94 = fadd double %90, %93
  %95 = fmul double %85, %63
  %96 = fmul double %88, %65
  %97 = fadd double %95, %96
  %98 = fmul double %92, %67
  %99 = fadd double %97, %98
  %100 = fmul double %52, %85
  %101 = fmul double %88, %54
  %102 = fadd double %100, %101
  %103 = fmul double %92, %56
  %104 = fadd double %102, %103
  call void @llvm.memset.p0.i64(ptr align 8 %11, i8 0, i64 16, i1 false)
  call fastcc void @routine.6(ptr %11, ptr %30, ptr %33, i64 %25, i64 %35, double %61, double %72, double %83, double %104, double %99, double %94)
  %105 = load i64, ptr %11, align 8
  %106 = icmp eq i64 %105, 0
  br i1 %106, label %109, label %107
107:
  %108 = phi i8 [ 0, %9 ], [ 1, %260 ], [ 0, %208 ], [ 1, %27 ]
  store i8 %108, ptr %0, align 1
  ret void
109:
  %110 = getelementptr inbounds nuw i8, ptr %220, i64 56
  %111 = load i64, ptr %110, align 1
  %112 = icmp slt i64 %111, 1
  br i1 %112, label %208, label %113
113:
  %114 = getelementptr inbounds nuw i8, ptr %220, i64 48
  %115 = load i64, ptr %114, align 1
  br label %249
116:
  %117 = load double, ptr %254, align 8
  %118 = getelementptr i8, ptr %254, i64 8
  %119 = load double, ptr %118, align 8
  %120 = getelementptr i8, ptr %254, i64 16
  %121 = load double, ptr %120, align 8
  %122 = fsub double %117, %3
  %123 = fsub double %119, %4
  %124 = fsub double %121, %5
  %125 = getelementptr inbounds nuw i8, ptr %254, i64 24
  %126 = load double, ptr %125, align 8
  %127 = getelementptr i8, ptr %254, i64 32
  %128 = load double, ptr %127, align 8
  %129 = getelementptr i8, ptr %254, i64 40
  %130 = load double, ptr %129, align 8
  %131 = fmul double %13, %126
  %132 = fmul double %14, %128
  %133 = fadd double %131, %132
  %134 = fmul double %15, %130
  %135 = fadd double %133, %134
  %136 = fneg double %135
  %137 = fmul double %126, %126
  %138 = fmul double %128, %128
  %139 = fadd double %137, %138
  %140 = fmul double %130, %130
  %141 = fadd double %139, %140
  %142 = fadd double %141, 1.000000e-300
  %143 = fdiv double %136, %142
  %144 = fmul double %126, %143
  %145 = fadd double %13, %144
  %146 = fmul double %128, %143
  %147 = fadd double %14, %146
  %148 = fmul double %130, %143
  %149 = fadd double %15, %148
  %150 = fadd double %122, %126
  %151 = fadd double %123, %128
  %152 = fadd double %124, %130
  %153 = fmul double %122, %145
  %154 = fmul double %123, %147
  %155 = fadd double %153, %154
  %156 = fmul double %124, %149
  %157 = fadd double %156, %155
  %158 = fmul double %145, %145
  %159 = fmul double %147, %147
  %160 = fadd double %158, %159
  %161 = fmul double %149, %149
  %162 = fadd double %161, %160
  %163 = fadd double %162, 1.000000e-300
  %164 = fdiv double %157, %163
  %165 = fcmp olt double %164, 0.000000e+00
  %166 = select i1 %165, double 0.000000e+00, double %164
  %167 = fcmp ogt double %166, 1.000000e+00
  %168 = select i1 %167, double 1.000000e+00, double %166
  %169 = fmul double %13, %122
  %170 = fmul double %14, %123
  %171 = fadd double %169, %170
  %172 = fmul double %15, %124
  %173 = fadd double %171, %172
  %174 = fdiv double %173, %214
  %175 = fcmp olt double %174, 0.000000e+00
  %176 = select i1 %175, double 0.000000e+00, double %174
  %177 = fcmp ogt double %176, 1.000000e+00
  %178 = select i1 %177, double 1.000000e+00, double %176
  %179 = fmul double %13, %150
  %180 = fmul double %14, %151
  %181 = fadd double %179, %180
  %182 = fmul double %15, %152
  %183 = fadd double %181, %182
  %184 = fdiv double %183, %214
  %185 = fcmp olt double %184, 0.000000e+00
  %186 = select i1 %185, double 0.000000e+00, double %184
  %187 = fcmp ogt double %186, 1.000000e+00
  %188 = select i1 %187, double 1.000000e+00, double %186
  br label %202
189:
  %190 = phi double [ 1.000000e+00, %207 ], [ %178, %205 ], [ %188, %206 ], [ %168, %202 ]
  %191 = add nuw nsw i64 %204, 1
  %192 = fmul double %13, %190
  %193 = fadd double %3, %192
  %194 = fmul double %14, %190
  %195 = fadd double %4, %194
  %196 = fmul double %15, %190
  %197 = fadd double %5, %196
  call fastcc void @routine.5(ptr %10, ptr %254, double %193, double %195, double %197)
  %198 = load double, ptr %10, align 8
  %199 = fcmp olt double %198, 0.000000e+00
  %200 = or i1 %203, %199
  %201 = icmp eq i64 %191, 4
  br i1 %201, label %260, label %202
202:
  %203 = phi i1 [ false, %116 ], [ %200, %189 ]
  %204 = phi i64 [ 0, %116 ], [ %191, %189 ]
  switch i64 %204, label %259 [
    i64 0, label %189
    i64 2, label %206
    i64 1, label %205
    i64 3, label %207
  ]
205:
  br label %189
206:
  br label %189
207:
  br label %189
208:
  %209 = icmp eq i64 %217, %2
  br i1 %209, label %107, label %215
210:
  %211 = icmp eq i64 %251, %111
  br i1 %211, label %208, label %249
212:
  %213 = fadd double %21, 1.000000e-03
  %214 = fadd double %20, 1.000000e-300
  br label %215
215:
  %216 = phi i64 [ 0, %212 ], [ %217, %208 ]
  %217 = add nuw nsw i64 %216, 1
  %218 = getelementptr i64, ptr %1, i64 %216
  %219 = load i64, ptr %218, align 8
  %220 = inttoptr i64 %219 to ptr
  %221 = load double, ptr %220, align 8
  %222 = getelementptr i8, ptr %220, i64 8
  %223 = load double, ptr %222, align 8
  %224 = getelementptr i8, ptr %220, i64 16
  %225 = load double, ptr %224, align 8
  %226 = fsub double %221, %3
  %227 = fsub double %223, %4
  %228 = fsub double %225, %5
  %229 = getelementptr inbounds nuw i8, ptr %220, i64 24
  %230 = load double, ptr %229, align 8
  %231 = getelementptr i8, ptr %220, i64 32
  %232 = load double, ptr %231, align 8
  %233 = getelementptr i8, ptr %220, i64 40
  %234 = load double, ptr %233, align 8
  %235 = fsub double %3, %230
  %236 = fsub double %4, %232
  %237 = fsub double %5, %234
  %238 = fcmp ogt double %227, %226
  %239 = select i1 %238, double %227, double %226
  %240 = fcmp ogt double %228, %239
  %241 = select i1 %240, double %228, double %239
  %242 = fcmp ogt double %236, %235
  %243 = select i1 %242, double %236, double %235
  %244 = fcmp ogt double %237, %243
  %245 = select i1 %244, double %237, double %243
  %246 = fcmp ogt double %245, %241
  %247 = select i1 %246, double %245, double %241
  %248 = fcmp ugt double %247, %213
  br i1 %248, label %208, label %23
249:
  %250 = phi i64 [ 0, %113 ], [ %251, %210 ]
  %251 = add nuw nsw i64 %250, 1
  %252 = shl i64 %250, 6
  %253 = add i64 %252, %115
  %254 = inttoptr i64 %253 to ptr
  call fastcc void @routine.5(ptr %12, ptr %254, double %3, double %4, double %5)
  %255 = load double, ptr %12, align 8
  %256 = fcmp oge double %255, 0.000000e+00
  %257 = fcmp olt double %255, %21
  %258 = select i1 %256, i1 %257, i1 false
  br i1 %258, label %116, label %210
259:
  unreachable
260:
  br i1 %200, label %107, label %210
}
define internal fastcc void @routine.5(ptr noalias %0, ptr %1, double %2, double %3, double %4) unnamed_addr nounwind {
  %6 = load double, ptr %1, align 8
  %7 = getelementptr i8, ptr %1, i64 8
  %8 = load double, ptr %7, align 8
  %9 = getelementptr i8, ptr %1, i64 16
  %10 = load double, ptr %9, align 8
  %11 = fsub double %2, %6
  %12 = fsub double %3, %8
  %13 = fsub double %4, %10
  %14 = getelementptr inbounds nuw i8, ptr %1, i64 24
  %15 = load double, ptr %14, align 8
  %16 = getelementptr i8, ptr %1, i64 32
  %17 = load double, ptr %16, align 8
  %18 = getelementptr i8, ptr %1, i64 40
  %19 = load double, ptr %18, align 8
  %20 = fmul double %11, %15
  %21 = fmul double %12, %17
  %22 = fadd double %20, %21
  %23 = fmul double %13, %19
  %24 = fadd double %22, %23
  %25 = fmul double %15, %15
  %26 = fmul double %17, %17
  %27 = fadd double %25, %26
  %28 = fmul double %19, %19
  %29 = fadd double %27, %28
  %30 = fadd double %29, 1.000000e-300
  %31 = fdiv double %24, %30
  %32 = fcmp olt double %31, 0.000000e+00
  %33 = select i1 %32, double 0.000000e+00, double %31
  %34 = fcmp ogt double %33, 1.000000e+00
  %35 = select i1 %34, double 1.000000e+00, double %33
  %36 = getelementptr inbounds nuw i8, ptr %1, i64 48
  %37 = load double, ptr %36, align 8
  %38 = getelementptr inbounds nuw i8, ptr %1, i64 56
  %39 = load double, ptr %38, align 8
  %40 = fmul double %19, %35
  %41 = fsub double %13, %40
  %42 = fmul double %17, %35
  %43 = fsub double %12, %42
  %44 = fmul double %15, %35
  %45 = fsub double %11, %44
  %46 = fmul double %45, %45
  %47 = fmul double %43, %43
  %48 = fadd double %46, %47
  %49 = fmul double %41, %41
  %50 = fadd double %49, %48
  %51 = tail call double @llvm.sqrt.f64(double %50)
  %52 = fsub double %39, %37
  %53 = fmul double %52, %35
  %54 = fadd double %37, %53
  %55 = fsub double %51, %54
  store double %55, ptr %0, align 8
  ret void
}
define internal fastcc void @routine.6(ptr noalias %0, ptr %1, ptr %2, i64 %3, i64 %4, double %5, double %6, double %7, double %8, double %9, double %10) unnamed_addr nounwind {
  %12 = alloca [64 x i64], align 8
  %13 = fsub double %8, %5
  %14 = fsub double %9, %6
  %15 = fsub double %10, %7
  store i64 1, ptr %12, align 8
  %16 = tail call i64 @llvm.smax.i64(i64 %4, i64 0)
  %17 = icmp slt i64 %4, 1
  %18 = fcmp une double %13, 0.000000e+00
  %19 = fdiv double 1.000000e+00, %13
  %20 = select i1 %18, double %19, double 0x6974E718D7D7625A
  %21 = fcmp une double %14, 0.000000e+00
  %22 = fdiv double 1.000000e+00, %14
  %23 = select i1 %21, double %22, double 0x6974E718D7D7625A
  %24 = fcmp une double %15, 0.000000e+00
  %25 = fdiv double 1.000000e+00, %15
  %26 = select i1 %24, double %25, double 0x6974E718D7D7625A
  br label %27
27:
  %28 = phi i64 [ 0, %11 ], [ %86, %85 ]
  %29 = phi i64 [ 0, %11 ], [ %87, %85 ]
  %30 = phi i64 [ 1, %11 ], [ %33, %85 ]
  br label %31
31:
  %32 = phi i64 [ %94, %93 ], [ %30, %27 ]
  %33 = add nsw i64 %32, -1
  %34 = getelementptr i64, ptr %12, i64 %33
  %35 = load i64, ptr %34, align 8
  %36 = mul i64 %35, 24
  %37 = getelementptr i8, ptr %2, i64 %36
  %38 = getelementptr i8, ptr %37, i64 12
  %39 = getelementptr i8, ptr %37, i64 4
  %40 = getelementptr i8, ptr %37, i64 16
  %41 = getelementptr i8, ptr %37, i64 8
  %42 = getelementptr i8, ptr %37, i64 20
  br label %43
43:
  %44 = phi double [ 1.000000e+00, %31 ], [ %70, %48 ]
  %45 = phi double [ 0.000000e+00, %31 ], [ %66, %48 ]
  %46 = phi i64 [ 0, %31 ], [ %47, %48 ]
  %47 = add nuw nsw i64 %46, 1
  switch i64 %46, label %96 [
    i64 0, label %48
    i64 2, label %73
    i64 1, label %72
  ]
48:
  %49 = phi ptr [ %39, %72 ], [ %41, %73 ], [ %37, %43 ]
  %50 = phi double [ %6, %72 ], [ %7, %73 ], [ %5, %43 ]
  %51 = phi double [ %23, %72 ], [ %26, %73 ], [ %20, %43 ]
  %52 = phi ptr [ %40, %72 ], [ %42, %73 ], [ %38, %43 ]
  %53 = load float, ptr %49, align 4
  %54 = fpext float %53 to double
  %55 = fsub double %54, %50
  %56 = fadd double %55, -1.000000e-09
  %57 = fmul double %51, %56
  %58 = load float, ptr %52, align 4
  %59 = fpext float %58 to double
  %60 = fsub double %59, %50
  %61 = fadd double %60, 1.000000e-09
  %62 = fmul double %51, %61
  %63 = fcmp olt double %62, %57
  %64 = select i1 %63, double %62, double %57
  %65 = fcmp ogt double %64, %45
  %66 = select i1 %65, double %64, double %45
  %67 = fcmp ogt double %62, %57
  %68 = select i1 %67, double %62, double %57
  %69 = fcmp olt double %68, %44
  %70 = select i1 %69, double %68, double %44
  %71 = icmp eq i64 %47, 3
  br i1 %71, label %97, label %43
72:
  br label %48
73:
  br label %48
74:
  %75 = icmp slt i64 %35, %3
  br i1 %75, label %76, label %81
76:
  %77 = shl nsw i64 %35, 1
  store i64 %77, ptr %34, align 8
  %78 = or disjoint i64 %77, 1
  %79 = getelementptr i64, ptr %12, i64 %32
  store i64 %78, ptr %79, align 8
  %80 = add nsw i64 %32, 1
  br label %93
81:
  br i1 %17, label %85, label %82
82:
  %83 = sub nsw i64 %35, %3
  %84 = mul nsw i64 %83, %4
  br label %99
85:
  %86 = phi i64 [ %28, %81 ], [ %233, %229 ]
  %87 = phi i64 [ %29, %81 ], [ %234, %229 ]
  %88 = icmp eq i64 %33, 0
  br i1 %88, label %89, label %27
89:
  %90 = phi i64 [ %28, %93 ], [ %86, %85 ]
  %91 = phi i64 [ %29, %93 ], [ %87, %85 ]
  store i64 %90, ptr %0, align 8
  %92 = getelementptr inbounds nuw i8, ptr %0, i64 8
  store i64 %91, ptr %92, align 8
  ret void
93:
  %94 = phi i64 [ %80, %76 ], [ %33, %97 ]
  %95 = icmp eq i64 %94, 0
  br i1 %95, label %89, label %31
96:
  unreachable
97:
  %98 = fcmp ugt double %66, %70
  br i1 %98, label %93, label %74
99:
  %100 = phi i64 [ %234, %229 ], [ %29, %82 ]
  %101 = phi i64 [ %233, %229 ], [ %28, %82 ]
  %102 = phi i64 [ %104, %229 ], [ %16, %82 ]
  %103 = phi i64 [ %105, %229 ], [ %84, %82 ]
  %104 = add nsw i64 %102, -1
  %105 = add i64 %103, 1
  %106 = mul i64 %103, 36
  %107 = getelementptr i8, ptr %1, i64 %106
  %108 = load float, ptr %107, align 4
  %109 = fpext float %108 to double
  %110 = getelementptr i8, ptr %107, i64 4
  %111 = load float, ptr %110, align 4
  %112 = fpext float %111 to double
  %113 = getelementptr i8, ptr %107, i64 8
  %114 = load float, ptr %113, align 4
  %115 = fpext float %114 to double
  %116 = fsub double %5, %109
  %117 = fsub double %6, %112
  %118 = fsub double %7, %115
  %119 = getelementptr i8, ptr %107, i64 12
  %120 = load float, ptr %119, align 4
  %121 = fpext float %120 to double
  %122 = getelementptr i8, ptr %107, i64 16
  %123 = load float, ptr %122, align 4
  %124 = fpext float %123 to double
  %125 = getelementptr i8, ptr %107, i64 20
  %126 = load float, ptr %125, align 4
  %127 = fpext float %126 to double
  %128 = fsub double %5, %121
  %129 = fsub double %6, %124
  %130 = fsub double %7, %127
  %131 = getelementptr i8, ptr %107, i64 24
  %132 = load float, ptr %131, align 4
  %133 = fpext float %132 to double
  %134 = getelementptr i8, ptr %107, i64 28
  %135 = load float, ptr %134, align 4
  %136 = fpext float %135 to double
  %137 = getelementptr i8, ptr %107, i64 32
  %138 = load float, ptr %137, align 4
  %139 = fpext float %138 to double
  %140 = fsub double %5, %133
  %141 = fsub double %6, %136
  %142 = fsub double %7, %139
  %143 = fsub double %116, %128
  %144 = fsub double %117, %129
  %145 = fsub double %118, %130
  %146 = fsub double %116, %140
  %147 = fsub double %117, %141
  %148 = fsub double %118, %142
  %149 = fmul double %144, %148
  %150 = fmul double %145, %147
  %151 = fsub double %149, %150
  %152 = fmul double %145, %146
  %153 = fmul double %143, %148
  %154 = fsub double %152, %153
  %155 = fmul double %143, %147
  %156 = fmul double %144, %146
  %157 = fsub double %155, %156
  %158 = fmul double %13, %151
  %159 = fmul double %14, %154
  %160 = fadd double %158, %159
  %161 = fmul double %15, %157
  %162 = fadd double %161, %160
  %163 = fcmp oeq double %162, 0.000000e+00
  br i1 %163, label %229, label %164
164:
  %165 = fmul double %116, %151
  %166 = fmul double %117, %154
  %167 = fadd double %165, %166
  %168 = fmul double %118, %157
  %169 = fadd double %168, %167
  %170 = fneg double %169
  %171 = fdiv double %170, %162
  %172 = fcmp ult double %171, 0.000000e+00
  %173 = fcmp ugt double %171, 1.000000e+00
  %174 = or i1 %172, %173
  br i1 %174, label %229, label %175
175:
  %176 = fmul double %117, %130
  %177 = fmul double %118, %129
  %178 = fsub double %176, %177
  %179 = fmul double %118, %128
  %180 = fmul double %116, %130
  %181 = fsub double %179, %180
  %182 = fmul double %116, %129
  %183 = fmul double %117, %128
  %184 = fsub double %182, %183
  %185 = fmul double %13, %178
  %186 = fmul double %14, %181
  %187 = fadd double %185, %186
  %188 = fmul double %15, %184
  %189 = fadd double %188, %187
  %190 = fdiv double %189, %162
  %191 = fmul double %129, %142
  %192 = fmul double %130, %141
  %193 = fsub double %191, %192
  %194 = fmul double %130, %140
  %195 = fmul double %128, %142
  %196 = fsub double %194, %195
  %197 = fmul double %128, %141
  %198 = fmul double %129, %140
  %199 = fsub double %197, %198
  %200 = fmul double %13, %193
  %201 = fmul double %14, %196
  %202 = fadd double %200, %201
  %203 = fmul double %15, %199
  %204 = fadd double %203, %202
  %205 = fdiv double %204, %162
  %206 = fmul double %118, %141
  %207 = fmul double %117, %142
  %208 = fsub double %206, %207
  %209 = fmul double %116, %142
  %210 = fmul double %118, %140
  %211 = fsub double %209, %210
  %212 = fmul double %117, %140
  %213 = fmul double %116, %141
  %214 = fsub double %212, %213
  %215 = fmul double %13, %208
  %216 = fmul double %14, %211
  %217 = fadd double %215, %216
  %218 = fmul double %15, %214
  %219 = fadd double %218, %217
  %220 = fdiv double %219, %162
  %221 = fcmp olt double %205, %190
  %222 = select i1 %221, double %205, double %190
  %223 = fcmp olt double %220, %222
  %224 = select i1 %223, double %220, double %222
  %225 = fcmp olt double %224, -1.000000e-09
  br i1 %225, label %229, label %226
226:
  %227 = fcmp ogt double %162, 0.000000e+00
  %228 = select i1 %227, i64 1, i64 -1
  br label %229
229:
  %230 = phi i64 [ %228, %226 ], [ 0, %99 ], [ 0, %164 ], [ 0, %175 ]
  %231 = icmp ne i64 %230, 0
  %232 = zext i1 %231 to i64
  %233 = add nsw i64 %101, %232
  %234 = add nsw i64 %230, %100
  %235 = icmp sgt i64 %102, 1
  br i1 %235, label %99, label %85
}
define i64 @resolve_collisions(i64 %0, i64 %1, i64 %2) nounwind {
  %4 = alloca { double, [3 x double] }, align 8
  %5 = alloca i8, align 1
  %6 = alloca { double, [3 x double] }, align 8
  %7 = alloca i8, align 1
  %8 = inttoptr i64 %0 to ptr
  %9 = load i64, ptr %8, align 8
  %10 = add i64 %0, 8
  %11 = inttoptr i64 %10 to ptr
  %12 = load i64, ptr %11, align 8
  %13 = add i64 %0, 16
  %14 = inttoptr i64 %13 to ptr
  %15 = load i64, ptr %14, align 8
  %16 = add i64 %0, 24
  %17 = inttoptr i64 %16 to ptr
  %18 = load i64, ptr %17, align 8
  %19 = add i64 %0, 32
  %20 = inttoptr i64 %19 to ptr
  %21 = load i64, ptr %20, align 8
  %22 = add i64 %0, 40
  %23 = inttoptr i64 %22 to ptr
  %24 = load i64, ptr %23, align 8
  %25 = add i64 %0, 48
  %26 = inttoptr i64 %25 to ptr
  %27 = load i64, ptr %26, align 8
  %28 = add i64 %0, 56
  %29 = inttoptr i64 %28 to ptr
  %30 = load i64, ptr %29, align 8
  %31 = add i64 %0, 64
  %32 = inttoptr i64 %31 to ptr
  %33 = load i64, ptr %32, align 8
  %34 = add i64 %0, 72
  %35 = inttoptr i64 %34 to ptr
  %36 = load i64, ptr %35, align 8
  %37 = add i64 %0, 80
  %38 = inttoptr i64 %37 to ptr
  %39 = load i64, ptr %38, align 8
  %40 = inttoptr i64 %9 to ptr
  %41 = inttoptr i64 %12 to ptr
  %42 = inttoptr i64 %21 to ptr
  %43 = inttoptr i64 %24 to ptr
  %44 = inttoptr i64 %27 to ptr
  %45 = inttoptr i64 %30 to ptr
  %46 = add nsw i64 %1, 1
  %47 = mul nsw i64 %39, %46
  %48 = tail call i64 @llvm.smin.i64(i64 %36, i64 %47)
  %49 = mul nsw i64 %39, %1
  %50 = sub i64 %48, %49
  %51 = icmp slt i64 %50, 1
  br i1 %51, label %387, label %52
52:
  %53 = shl nsw i64 %33, 1
  %54 = getelementptr inbounds nuw i8, ptr %40, i64 56
  %55 = getelementptr inbounds nuw i8, ptr %40, i64 24
  %56 = getelementptr i8, ptr %40, i64 32
  %57 = getelementptr i8, ptr %40, i64 8
  %58 = getelementptr i8, ptr %40, i64 40
  %59 = getelementptr i8, ptr %40, i64 16
  %60 = getelementptr inbounds nuw i8, ptr %4, i64 8
  %61 = getelementptr inbounds nuw i8, ptr %4, i64 16
  %62 = getelementptr inbounds nuw i8, ptr %4, i64 24
  %63 = getelementptr inbounds nuw i8, ptr %40, i64 64
  %64 = getelementptr inbounds nuw i8, ptr %40, i64 48
  br label %65
65:
  %66 = phi i64 [ %50, %52 ], [ %68, %111 ]
  %67 = phi i64 [ %49, %52 ], [ %69, %111 ]
  %68 = add nsw i64 %66, -1
  %69 = add i64 %67, 1
  %70 = getelementptr float, ptr %44, i64 %67
  %71 = load float, ptr %70, align 4
  %72 = fcmp ult float %71, 0.000000e+00
  br i1 %72, label %73, label %111
73:
  %74 = getelementptr float, ptr %42, i64 %67
  %75 = load float, ptr %74, align 4
  %76 = fpext float %75 to double
  %77 = add nsw i64 %67, %33
  %78 = getelementptr float, ptr %42, i64 %77
  %79 = load float, ptr %78, align 4
  %80 = fpext float %79 to double
  %81 = add nsw i64 %67, %53
  %82 = getelementptr float, ptr %42, i64 %81
  %83 = load float, ptr %82, align 4
  %84 = fpext float %83 to double
  %85 = getelementptr float, ptr %43, i64 %67
  %86 = load float, ptr %85, align 4
  %87 = fpext float %86 to double
  %88 = getelementptr float, ptr %43, i64 %77
  %89 = load float, ptr %88, align 4
  %90 = fpext float %89 to double
  %91 = getelementptr float, ptr %43, i64 %81
  %92 = load float, ptr %91, align 4
  %93 = fpext float %92 to double
  call void @llvm.memset.p0.i64(ptr align 8 %6, i8 0, i64 32, i1 false)
  call fastcc void @routine.1(ptr %6, ptr %41, i64 %15, double %76, double %80, double %84, double 4.000000e+00)
  %94 = load double, ptr %6, align 8
  %95 = fsub double %87, %76
  %96 = fsub double %90, %80
  %97 = fsub double %93, %84
  %98 = fmul double %95, %95
  %99 = fmul double %96, %96
  %100 = fadd double %98, %99
  %101 = fmul double %97, %97
  %102 = fadd double %100, %101
  %103 = tail call double @llvm.sqrt.f64(double %102)
  %104 = fsub double %94, %103
  %105 = fadd double %104, -2.000000e-03
  %106 = fptrunc double %105 to float
  store float %106, ptr %70, align 4
  %107 = fcmp olt double %105, 0xB690000000000000
  br i1 %107, label %108, label %111
108:
  call fastcc void @routine.0(ptr %7, ptr %40, ptr %41, i64 %15, i64 %18, double %76, double %80, double %84, double %87, double %90, double %93)
  %109 = load i8, ptr %7, align 1
  %110 = icmp eq i8 %109, 0
  br i1 %110, label %111, label %113
111:
  %112 = icmp sgt i64 %66, 1
  br i1 %112, label %65, label %387
113:
  %114 = load i64, ptr %54, align 1
  %115 = icmp eq i64 %114, 0
  br i1 %115, label %144, label %116
116:
  %117 = load double, ptr %55, align 8
  %118 = load double, ptr %40, align 8
  %119 = fsub double %117, %118
  %120 = fdiv double %95, %119
  %121 = tail call double @llvm.rint.f64(double %120)
  %122 = fmul double %119, %121
  %123 = fsub double %95, %122
  %124 = load double, ptr %56, align 8
  %125 = load double, ptr %57, align 8
  %126 = fsub double %124, %125
  %127 = fdiv double %96, %126
  %128 = tail call double @llvm.rint.f64(double %127)
  %129 = fmul double %126, %128
  %130 = fsub double %96, %129
  %131 = load double, ptr %58, align 8
  %132 = load double, ptr %59, align 8
  %133 = fsub double %131, %132
  %134 = fdiv double %97, %133
  %135 = tail call double @llvm.rint.f64(double %134)
  %136 = fmul double %133, %135
  %137 = fsub double %97, %136
  %138 = fmul double %123, %123
  %139 = fmul double %130, %130
  %140 = fadd double %138, %139
  %141 = fmul double %137, %137
  %142 = fadd double %140, %141
  %143 = tail call double @llvm.sqrt.f64(double %142)
  br label %144
144:
  %145 = phi double [ %143, %116 ], [ %103, %113 ]
  %146 = phi double [ %137, %116 ], [ %97, %113 ]
  %147 = phi double [ %130, %116 ], [ %96, %113 ]
  %148 = phi double [ %123, %116 ], [ %95, %113 ]
  %149 = fadd double %145, 2.000000e-03
  br label %150
150:
  %151 = phi i64 [ %157, %327 ], [ 2, %144 ]
  %152 = phi double [ %198, %327 ], [ %148, %144 ]
  %153 = phi double [ %199, %327 ], [ %147, %144 ]
  %154 = phi double [ %200, %327 ], [ %146, %144 ]
  %155 = icmp eq i64 %151, 0
  br i1 %155, label %339, label %235
156:
  %157 = add nsw i64 %151, -1
  %158 = load double, ptr %60, align 8
  %159 = load double, ptr %61, align 8
  %160 = load double, ptr %62, align 8
  %161 = load i64, ptr %63, align 1
  %162 = icmp eq i64 %161, 0
  %163 = select i1 %162, double %159, double 0.000000e+00
  %164 = fsub double 2.000000e-03, %212
  %165 = fmul double %216, %158
  %166 = fmul double %217, %163
  %167 = fadd double %165, %166
  %168 = fmul double %218, %160
  %169 = fadd double %168, %167
  %170 = fsub double %164, %169
  %171 = fcmp olt double %170, 0.000000e+00
  %172 = select i1 %171, double 0.000000e+00, double %170
  %173 = fmul double %158, %158
  %174 = fmul double %163, %163
  %175 = fadd double %173, %174
  %176 = fmul double %160, %160
  %177 = fadd double %176, %175
  %178 = fcmp olt double %177, 0x3EB0C6F7A0B5ED8D
  %179 = select i1 %178, double 0x3EB0C6F7A0B5ED8D, double %177
  %180 = fdiv double %172, %179
  %181 = fmul double %158, %180
  %182 = fadd double %152, %181
  %183 = fmul double %163, %180
  %184 = fadd double %153, %183
  %185 = fmul double %160, %180
  %186 = fadd double %154, %185
  %187 = fmul double %182, %182
  %188 = fmul double %184, %184
  %189 = fadd double %187, %188
  %190 = fmul double %186, %186
  %191 = fadd double %190, %189
  %192 = tail call double @llvm.sqrt.f64(double %191)
  %193 = fcmp ogt double %192, %145
  %194 = fdiv double %145, %192
  %195 = fmul double %182, %194
  %196 = fmul double %184, %194
  %197 = fmul double %186, %194
  %198 = select i1 %193, double %195, double %182
  %199 = select i1 %193, double %196, double %184
  %200 = select i1 %193, double %197, double %186
  %201 = fadd double %198, %76
  %202 = fadd double %199, %80
  %203 = fadd double %200, %84
  %204 = load double, ptr %57, align 8
  %205 = load double, ptr %56, align 8
  br i1 %162, label %250, label %246
206:
  %207 = phi double [ %84, %235 ], [ %233, %206 ]
  %208 = phi double [ %80, %235 ], [ %231, %206 ]
  %209 = phi double [ %76, %235 ], [ %229, %206 ]
  %210 = phi i64 [ 3, %235 ], [ %211, %206 ]
  %211 = add nsw i64 %210, -1
  call void @llvm.memset.p0.i64(ptr align 8 %4, i8 0, i64 32, i1 false)
  call fastcc void @routine.1(ptr %4, ptr %41, i64 %15, double %209, double %208, double %207, double %149)
  %212 = load double, ptr %4, align 8
  %213 = fcmp olt double %212, 0.000000e+00
  %214 = select i1 %213, double 0.000000e+00, double %212
  %215 = fmul double %214, 9.000000e-01
  %216 = fsub double %236, %209
  %217 = fsub double %237, %208
  %218 = fsub double %238, %207
  %219 = fmul double %216, %216
  %220 = fmul double %217, %217
  %221 = fadd double %220, %219
  %222 = fmul double %218, %218
  %223 = fadd double %222, %221
  %224 = tail call double @llvm.sqrt.f64(double %223)
  %225 = fcmp olt double %224, %215
  %226 = select i1 %225, double %224, double %215
  %227 = fdiv double %226, %245
  %228 = fmul double %152, %227
  %229 = fadd double %209, %228
  %230 = fmul double %153, %227
  %231 = fadd double %208, %230
  %232 = fmul double %154, %227
  %233 = fadd double %207, %232
  %234 = icmp samesign ugt i64 %210, 1
  br i1 %234, label %206, label %156
235:
  %236 = fadd double %152, %76
  %237 = fadd double %153, %80
  %238 = fadd double %154, %84
  %239 = fmul double %152, %152
  %240 = fmul double %153, %153
  %241 = fadd double %239, %240
  %242 = fmul double %154, %154
  %243 = fadd double %241, %242
  %244 = tail call double @llvm.sqrt.f64(double %243)
  %245 = fadd double %244, 1.000000e-300
  br label %206
246:
  %247 = fadd double %204, %205
  %248 = fmul double %247, 5.000000e-01
  %249 = load i64, ptr %54, align 1
  br label %273
250:
  %251 = load i64, ptr %54, align 1
  %252 = icmp eq i64 %251, 0
  br i1 %252, label %264, label %253
253:
  %254 = fcmp ugt double %204, %202
  %255 = fcmp ugt double %202, %205
  %256 = select i1 %254, i1 true, i1 %255
  br i1 %256, label %257, label %267
257:
  %258 = fsub double %205, %204
  %259 = fsub double %202, %204
  %260 = fdiv double %259, %258
  %261 = tail call double @llvm.floor.f64(double %260)
  %262 = fmul double %258, %261
  %263 = fsub double %202, %262
  br label %267
264:
  %265 = load i64, ptr %64, align 1
  %266 = icmp eq i64 %265, 0
  br i1 %266, label %327, label %267
267:
  %268 = phi double [ %202, %264 ], [ %263, %257 ], [ %202, %253 ]
  %269 = fcmp ogt double %204, %268
  %270 = select i1 %269, double %204, double %268
  %271 = fcmp olt double %205, %270
  %272 = select i1 %271, double %205, double %270
  br label %273
273:
  %274 = phi i64 [ %249, %246 ], [ %251, %267 ]
  %275 = phi double [ %248, %246 ], [ %272, %267 ]
  %276 = load double, ptr %40, align 8
  %277 = load double, ptr %55, align 8
  %278 = icmp eq i64 %274, 0
  br i1 %278, label %290, label %279
279:
  %280 = fcmp ugt double %276, %201
  %281 = fcmp ugt double %201, %277
  %282 = select i1 %280, i1 true, i1 %281
  br i1 %282, label %283, label %293
283:
  %284 = fsub double %277, %276
  %285 = fsub double %201, %276
  %286 = fdiv double %285, %284
  %287 = tail call double @llvm.floor.f64(double %286)
  %288 = fmul double %284, %287
  %289 = fsub double %201, %288
  br label %293
290:
  %291 = load i64, ptr %64, align 1
  %292 = icmp eq i64 %291, 0
  br i1 %292, label %327, label %311
293:
  %294 = phi double [ %201, %279 ], [ %289, %283 ]
  %295 = fcmp ogt double %276, %294
  %296 = select i1 %295, double %276, double %294
  %297 = fcmp olt double %277, %296
  %298 = select i1 %297, double %277, double %296
  %299 = load double, ptr %59, align 8
  %300 = load double, ptr %58, align 8
  %301 = fcmp ugt double %299, %203
  %302 = fcmp ugt double %203, %300
  %303 = select i1 %301, i1 true, i1 %302
  br i1 %303, label %304, label %318
304:
  %305 = fsub double %300, %299
  %306 = fsub double %203, %299
  %307 = fdiv double %306, %305
  %308 = tail call double @llvm.floor.f64(double %307)
  %309 = fmul double %305, %308
  %310 = fsub double %203, %309
  br label %318
311:
  %312 = fcmp ogt double %276, %201
  %313 = select i1 %312, double %276, double %201
  %314 = fcmp olt double %277, %313
  %315 = select i1 %314, double %277, double %313
  %316 = load double, ptr %59, align 8
  %317 = load double, ptr %58, align 8
  br label %318
318:
  %319 = phi double [ %317, %311 ], [ %300, %304 ], [ %300, %293 ]
  %320 = phi double [ %316, %311 ], [ %299, %304 ], [ %299, %293 ]
  %321 = phi double [ %315, %311 ], [ %298, %304 ], [ %298, %293 ]
  %322 = phi double [ %203, %311 ], [ %310, %304 ], [ %203, %293 ]
  %323 = fcmp ogt double %320, %322
  %324 = select i1 %323, double %320, double %322
  %325 = fcmp olt double %319, %324
  %326 = select i1 %325, double %319, double %324
  br label %327
327:
  %328 = phi double [ %275, %318 ], [ %275, %290 ], [ %202, %264 ]
  %329 = phi double [ %321, %318 ], [ %201, %290 ], [ %201, %264 ]
  %330 = phi double [ %326, %318 ], [ %203, %290 ], [ %203, %264 ]
  %331 = fptrunc double %328 to float
  %332 = fpext float %331 to double
  %333 = fptrunc double %329 to float
  %334 = fpext float %333 to double
  %335 = fptrunc double %330 to float
  %336 = fpext float %335 to double
  call fastcc void @routine.0(ptr %5, ptr %40, ptr %41, i64 %15, i64 %18, double %76, double %80, double %84, double %334, double %332, double %336)
  %337 = load i8, ptr %5, align 1
  %338 = icmp eq i8 %337, 0
  br i1 %338, label %339, label %150
339:
  %340 = phi double [ %84, %150 ], [ %336, %327 ]
  %341 = phi double [ %80, %150 ], [ %332, %327 ]
  %342 = phi double [ %76, %150 ], [ %334, %327 ]
  %343 = fsub double %342, %76
  %344 = fsub double %341, %80
  %345 = fsub double %340, %84
  %346 = load i64, ptr %54, align 1
  %347 = icmp eq i64 %346, 0
  br i1 %347, label %370, label %348
348:
  %349 = load double, ptr %55, align 8
  %350 = load double, ptr %40, align 8
  %351 = fsub double %349, %350
  %352 = fdiv double %343, %351
  %353 = tail call double @llvm.rint.f64(double %352)
  %354 = fmul double %351, %353
  %355 = fsub double %343, %354
  %356 = load double, ptr %56, align 8
  %357 = load double, ptr %57, align 8
  %358 = fsub double %356, %357
  %359 = fdiv double %344, %358
  %360 = tail call double @llvm.rint.f64(double %359)
  %361 = fmul double %358, %360
  %362 = fsub double %344, %361
  %363 = load double, ptr %58, align 8
  %364 = load double, ptr %59, align 8
  %365 = fsub double %363, %364
  %366 = fdiv double %345, %365
  %367 = tail call double @llvm.rint.f64(double %366)
  %368 = fmul double %365, %367
  %369 = fsub double %345, %368
  br label %370
370:
  %371 = phi double [ %369, %348 ], [ %345, %339 ]
  %372 = phi double [ %362, %348 ], [ %344, %339 ]
  %373 = phi double [ %355, %348 ], [ %343, %339 ]
  %374 = fmul double %373, %373
  %375 = fmul double %372, %372
  %376 = fadd double %375, %374
  %377 = fmul double %371, %371
  %378 = fadd double %377, %376
  %379 = tail call double @llvm.sqrt.f64(double %378)
  %380 = fptrunc double %342 to float
  store float %380, ptr %85, align 4
  %381 = fptrunc double %341 to float
  store float %381, ptr %88, align 4
  %382 = fptrunc double %340 to float
  store float %382, ptr %91, align 4
  %383 = fmul double %145, 5.000000e-01
  %384 = fcmp olt double %379, %383
  %385 = select i1 %384, i32 2, i32 1
  %386 = getelementptr i32, ptr %45, i64 %67
  store i32 %385, ptr %386, align 4
  br label %111
387:
  ret i64 0
}
declare i64 @llvm.smin.i64(i64, i64)
declare i64 @llvm.umax.i64(i64, i64)
declare i64 @llvm.smax.i64(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1 immarg)
